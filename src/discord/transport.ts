import { STATUS_CODES } from "node:http";
import { DefaultUserAgent, type REST, RequestMethod, type ResponseLike, type RouteLike } from "discord.js";
import { type Dispatcher, getGlobalDispatcher, Headers, type RequestInit } from "undici";

/** A response, gathered in memory. Discord's are all small. */
class Answer implements ResponseLike {
  readonly status: number;
  readonly body = null;
  readonly bodyUsed = false;
  readonly chunks: Buffer[] = [];
  /** Why the body broke off, if it did. */
  failure: Error | undefined;
  readonly #namesAndValues: readonly Buffer[];
  #headers: Headers | undefined;

  constructor(status: number, namesAndValues: readonly Buffer[]) {
    this.status = status;
    this.#namesAndValues = namesAndValues;
  }

  get headers(): Headers {
    if (!this.#headers) {
      this.#headers = new Headers();
      const text = (at: number): string => this.#namesAndValues[at]?.toString("latin1") ?? "";
      for (let at = 0; at < this.#namesAndValues.length; at += 2) this.#headers.append(text(at), text(at + 1));
    }
    return this.#headers;
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }

  get statusText(): string {
    return STATUS_CODES[this.status] ?? "";
  }

  async arrayBuffer(): Promise<ArrayBuffer> {
    return new Uint8Array(this.#bytes()).buffer;
  }

  async text(): Promise<string> {
    return this.#bytes().toString();
  }

  async json(): Promise<unknown> {
    return JSON.parse(await this.text());
  }

  #bytes(): Buffer {
    if (this.failure) throw this.failure;
    return Buffer.concat(this.chunks);
  }
}

function send(request: Dispatcher.DispatchOptions, signal?: RequestInit["signal"]): Promise<ResponseLike> {
  return new Promise((resolve, reject) => {
    let answer: Answer | undefined;
    getGlobalDispatcher().dispatch(request, {
      onConnect(abort) {
        if (signal?.aborted) abort(signal.reason);
        else signal?.addEventListener("abort", () => abort(signal.reason));
      },
      onHeaders(status, namesAndValues) {
        if (status >= 200) answer = new Answer(status, namesAndValues);
        return true;
      },
      onData(chunk) {
        answer?.chunks.push(chunk);
        return true;
      },
      onComplete: () => answer && resolve(answer),
      onError(error) {
        if (!answer) return reject(error);
        // Discord has acted on the request, and a rejection would have discord.js send it again.
        answer.failure = error;
        resolve(answer);
      },
    });
  });
}

/** What came of each first try that failed, by its address, until discord.js asks for it. */
const failedTries = new Map<string, Promise<ResponseLike>>();

/**
 * Carries a request for discord.js, which still does the queueing, the retries and the rate limits. Its own way makes a
 * stream for every response, even an empty one. Where a first try has failed already, that failure is the answer.
 */
export function makeRequest(url: string, { method, headers, body, signal }: RequestInit): Promise<ResponseLike> {
  const tried = failedTries.get(url);
  failedTries.delete(url);
  const { origin, pathname, search } = new URL(url);
  // discord.js sends only a plain record of headers, and text or a form.
  return (
    tried ?? send({ origin, path: pathname + search, method, headers, body } as Dispatcher.DispatchOptions, signal)
  );
}

/** Posts an interaction's first answer, if that has no files. */
export type CallBack = (route: RouteLike, body: object) => Promise<unknown>;

/**
 * No rate limit holds a first answer back, so it goes straight out. If it fails, discord.js is given the failure as if
 * it had made that try itself, and waits, tries again or throws. A timeout is not tried again, as the interaction's
 * three seconds are long past. `rest` must use `makeRequest`.
 */
export function callingBack(rest: REST): CallBack {
  const { api, version, userAgentAppendix, timeout } = rest.options;
  const base = `${api}/v${version}`;
  const { origin, pathname } = new URL(base);
  const headers = ["Content-Type", "application/json", "User-Agent", `${DefaultUserAgent} ${userAgentAppendix}`];
  return (fullRoute, body) => {
    const first = send({
      origin,
      path: pathname + fullRoute,
      method: "POST",
      headers,
      body: JSON.stringify(body),
      headersTimeout: timeout,
      bodyTimeout: timeout,
    });
    const handOver = (): Promise<unknown> => {
      failedTries.set(base + fullRoute, first);
      return rest.queueRequest({ method: RequestMethod.Post, fullRoute, body, auth: false });
    };
    return first.then(({ ok }) => ok || handOver(), handOver);
  };
}
