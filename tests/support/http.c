#include "tests/support/http.h"

#include <curl/curl.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

static const char *finish_text(FILE *stream, char **text)
{
    fclose(stream);
    const char *copy = arena_text(test_arena(), *text);
    free(*text);
    return copy;
}

struct response http_request(const struct running_daemon *daemon, const char *method,
                             const char *path, const char *header, const char *body)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    CURL *curl = curl_easy_init();
    struct curl_slist *headers = header ? curl_slist_append(NULL, header) : NULL;
    curl_easy_setopt(curl, CURLOPT_URL, arena_format(test_arena(), "%s%s", daemon->url, path));
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, method);
    curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_TIMEOUT, (long)PATIENCE_S);
    curl_easy_setopt(curl, CURLOPT_WRITEDATA, stream);
    if (body)
        curl_easy_setopt(curl, CURLOPT_POSTFIELDS, body);
    CURLcode result = curl_easy_perform(curl);

    struct response response = {.text = finish_text(stream, &text)};
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
    curl_slist_free_all(headers);
    curl_easy_cleanup(curl);
    if (result != CURLE_OK)
        FAIL("%s %s: %s", method, path, curl_easy_strerror(result));
    response.json = kept(json_loads(response.text, 0, NULL));
    return response;
}

struct response http_get(const struct running_daemon *daemon, const char *path)
{
    return http_request(daemon, "GET", path, NULL, NULL);
}

struct response http_post(const struct running_daemon *daemon, const char *path, const char *body)
{
    return http_request(daemon, "POST", path, NULL, body);
}

json_t *ok(struct response response)
{
    if (response.status != 200 || !response.json)
        FAIL("status %ld: %s", response.status, response.text);
    return response.json;
}

const char *check_refused(struct response response, long status, const char *code, const char *file,
                          int line)
{
    if (response.status != status || !text_equal(text_at(response.json, "error.code"), code))
        check_fail(file, line, "expected %ld %s, not %ld %s", status, code, response.status,
                   response.text);
    return text_at(response.json, "error.message");
}

int http_connect(const struct running_daemon *daemon)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)daemon->port),
                                  .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct timeval patience = {.tv_sec = PATIENCE_S};
    int connection = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connection < 0 || connect(connection, (struct sockaddr *)&address, sizeof address) != 0)
        FAIL("cannot connect to %s", daemon->url);
    setsockopt(connection, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return connection;
}

const char *http_raw(const struct running_daemon *daemon, const char *bytes, size_t length)
{
    int connection = http_connect(daemon);
    send(connection, bytes, length, MSG_NOSIGNAL);
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    char chunk[4096];
    for (ssize_t got; (got = recv(connection, chunk, sizeof chunk, 0)) > 0;)
        fwrite(chunk, 1, (size_t)got, stream);
    close(connection);
    return finish_text(stream, &text);
}
