// The yardstick: a Node.js server that parses each frame, and decides and records nothing.
'use strict';
const http = require('node:http');

const REPLY = '{"commands":[]}';

/**
 * @param {import('node:http').IncomingMessage} request
 * @param {import('node:http').ServerResponse} response
 */
function answer(request, response) {
  /** @type {Buffer[]} */
  const chunks = [];
  request.on('data', (chunk) => chunks.push(chunk));
  request.on('end', () => {
    /** @type {{time?: number}} */
    const frame = JSON.parse(Buffer.concat(chunks).toString());
    response.statusCode = frame.time === undefined ? 400 : 200;
    response.end(REPLY);
  });
}

const server = http.createServer({ keepAliveTimeout: 600000 }, answer);
server.listen(0, '127.0.0.1', () => {
  console.error(`listening on http://127.0.0.1:${server.address().port}`);
});
