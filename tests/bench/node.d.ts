// The few parts of Node.js that parse_only.js uses, so that checking it needs no download.
declare class Buffer {
  static concat(chunks: Buffer[]): Buffer;
  toString(): string;
}
declare const console: { error(text: string): void };

declare module 'node:http' {
  interface IncomingMessage {
    on(event: 'data', listener: (chunk: Buffer) => void): void;
    on(event: 'end', listener: () => void): void;
  }
  interface ServerResponse {
    statusCode: number;
    end(body: string): void;
  }
  interface Server {
    listen(port: number, host: string, listener: () => void): void;
    address(): { port: number };
  }
  function createServer(
    options: { keepAliveTimeout: number },
    listener: (request: IncomingMessage, response: ServerResponse) => void,
  ): Server;
}
