import { type IncomingMessage, type ServerResponse, STATUS_CODES } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { ApiError, apiError } from "./errors.ts";
import type { Fault, Faults } from "./faults.ts";
import { contentType, type Files, fileSizeLimit, type Upload } from "./files.ts";
import { readBody, sendJson } from "./http.ts";
import type { Call, Handler } from "./routes.ts";

export interface Logged {
  /** Such as `POST /channels/123/messages`. */
  readonly request: string;
  readonly status: number;
  readonly code?: number;
  readonly error?: string;
}

const requestSizeLimit = 25 * 2 ** 20;
const logLength = 10_000;
const needsNoToken = /^\w+ \/(interactions|webhooks)\//;
/** Errors that only a mistake in the bot can cause. */
const invalidCodes = [40005, 50006, 50035, 50109];

function parseJson(text: string): unknown {
  try {
    return text === "" ? undefined : JSON.parse(text);
  } catch {
    throw apiError(50109);
  }
}

async function readMultipart(bytes: Buffer<ArrayBuffer>, type: string): Promise<Omit<Call, "query">> {
  const form = await new Response(bytes, { headers: { "content-type": type } }).formData().catch(() => {
    throw apiError(50035, "the multipart body is malformed");
  });
  const uploads = new Map<string, Upload>();
  for (const [key, part] of form) {
    if (typeof part === "string") continue;
    if (part.size > fileSizeLimit) throw apiError(40005);
    uploads.set(key.replace(/\D/g, ""), { name: part.name, bytes: Buffer.from(await part.arrayBuffer()) });
  }
  return { body: parseJson(String(form.get("payload_json") ?? "{}")), uploads };
}

function sendFault(response: ServerResponse, { status, code, retryAfter = 0.05 }: Fault): void {
  if (status === "reset") {
    response.socket?.resetAndDestroy();
  } else if (status === 429) {
    response.setHeader("retry-after", retryAfter);
    response.setHeader("x-ratelimit-limit", 5);
    response.setHeader("x-ratelimit-remaining", 0);
    response.setHeader("x-ratelimit-reset-after", retryAfter);
    response.setHeader("x-ratelimit-scope", "user");
    sendJson(response, status, {
      message: "You are being rate limited.",
      retry_after: retryAfter,
      global: false,
      code,
    });
  } else if (code === undefined) {
    response.writeHead(status, { "content-type": "text/html" }).end(`<h1>${STATUS_CODES[status]}</h1>`);
  } else {
    sendJson(response, status, { code, message: `${status}: ${STATUS_CODES[status]}` });
  }
}

/** Carries HTTP requests to the routes: checks the token, reads the body, injects faults and keeps the log. */
export class Rest {
  readonly requests: Logged[] = [];
  readonly refused: Logged[] = [];
  readonly #routes: [RegExp, Handler][];
  readonly #token: string;
  readonly #files: Files;
  readonly #faults: Faults;

  constructor(routes: Record<string, Handler>, token: string, files: Files, faults: Faults) {
    this.#routes = Object.entries(routes).map(([key, it]) => [new RegExp(`^${key.replaceAll("*", "([^/]+)")}$`), it]);
    this.#token = token;
    this.#files = files;
    this.#faults = faults;
  }

  async serve(incoming: IncomingMessage, response: ServerResponse): Promise<void> {
    const [path = "", query] = (incoming.url ?? "").split("?");
    if (path.startsWith("/attachments/")) return this.#sendFile(response, path.split("/")[2] ?? "");

    const request = `${incoming.method} ${path.replace(/^\/api(\/v\d+)?/, "").replace("%40", "@")}`;
    const fault = this.#faults.takeFailure(request);
    const takesEffect = !fault || fault.when === "after";
    const result = await (takesEffect ? this.#run(request, incoming, query) : readBody(incoming, 0)).catch(
      (error: unknown) => (error instanceof ApiError ? error : new ApiError(500, 0, String(error))),
    );

    // The bot died while sending, which says nothing of what it meant to send.
    if (!incoming.complete) return;
    if (fault) {
      this.#log({ request, status: fault.status === "reset" ? 0 : fault.status, code: fault.code, error: "Injected" });
      sendFault(response, fault);
    } else if (result instanceof ApiError) {
      const { status, code, message } = result;
      const entry = { request, status, code, error: message };
      this.#log(entry);
      if (invalidCodes.includes(code) || (code === 0 && status !== 401)) this.refused.push(entry);
      sendJson(response, status, { code, message });
    } else {
      this.#log({ request, status: result ? 200 : 204 });
      if (result) sendJson(response, 200, result);
      else response.writeHead(204).end();
    }
  }

  async #run(request: string, incoming: IncomingMessage, query?: string): Promise<object | undefined> {
    const bytes = await readBody(incoming, requestSizeLimit);
    if (!bytes) throw apiError(40005);
    if (!needsNoToken.test(request) && incoming.headers.authorization !== `Bot ${this.#token}`) {
      throw new ApiError(401, 0, "401: Unauthorized");
    }
    const type = incoming.headers["content-type"] ?? "";
    const { uploadSpeed } = this.#faults;
    if (uploadSpeed && type.startsWith("multipart/")) await sleep((1000 * bytes.length) / uploadSpeed);
    const sent = type.startsWith("multipart/")
      ? await readMultipart(bytes, type)
      : { body: parseJson(bytes.toString()), uploads: new Map() };

    for (const [pattern, handler] of this.#routes) {
      const found = pattern.exec(request);
      if (found) return handler({ ...sent, query: new URLSearchParams(query) }, ...found.slice(1));
    }
    throw new ApiError(404, 0, "404: Not Found");
  }

  #sendFile(response: ServerResponse, id: string): void {
    const file = this.#files.withId(id);
    if (file) response.writeHead(200, { "content-type": contentType(file.name) }).end(file.bytes);
    else response.writeHead(404).end("This content is no longer available.");
  }

  #log(entry: Logged): void {
    if (this.requests.push(entry) > 2 * logLength) this.requests.splice(0, logLength);
  }
}
