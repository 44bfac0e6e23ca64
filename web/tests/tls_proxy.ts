// What a host puts in front of a server: TLS, and a sub-path that is stripped off.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { type IncomingMessage, request, type ServerResponse } from "node:http";
import { createServer } from "node:https";
import { type AddressInfo, connect } from "node:net";

export const SUB_PATH = "/games/crownfire/";

export interface TlsProxy {
  url: string;
  /** Where new requests go, which a load balancer would change. */
  port: string;
  /** Paths that were asked for outside the sub-path. */
  strays: string[];
  close(): void;
}

/** `intercept` returns true for a request that it answers itself. */
export async function startTlsProxy(
  port: string, intercept?: (path: string, answer: ServerResponse) => boolean,
): Promise<TlsProxy> {
  const pem = execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256",
    "-nodes", "-subj", "/CN=127.0.0.1", "-keyout", "-"], { stdio: "pipe" });
  const strays: string[] = [];
  const strip = ({ url = "" }: IncomingMessage) => {
    if (url.startsWith(SUB_PATH)) return url.slice(SUB_PATH.length - 1);
    strays.push(url);
    return "/not-here";
  };

  const proxy = createServer({ key: pem, cert: pem }, (asked, answer) => {
    const path = strip(asked);
    if (intercept?.(path, answer)) return;
    request({ host: "127.0.0.1", port: made.port, path, headers: asked.headers }, (reply) => {
      reply.pipe(answer.writeHead(reply.statusCode ?? 502, reply.headers));
    }).on("error", () => answer.writeHead(502).end()).end();
  });
  proxy.on("upgrade", (asked, browser) => {
    const server = connect({ host: "127.0.0.1", port: Number(made.port), noDelay: true });
    const headers = Object.entries(asked.headers).map(([name, value]) => `${name}: ${String(value)}\r\n`);
    server.write(`GET ${strip(asked)} HTTP/1.1\r\n${headers.join("")}\r\n`);
    server.on("error", () => browser.destroy()).pipe(browser);
    browser.on("error", () => server.destroy()).pipe(server);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const made: TlsProxy = {
    port,
    url: `https://127.0.0.1:${(proxy.address() as AddressInfo).port}${SUB_PATH}`,
    strays,
    close() {
      proxy.close().closeAllConnections();
    },
  };
  return made;
}
