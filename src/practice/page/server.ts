import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import { createRequire } from "node:module";
import { extname } from "node:path";
import { ChannelType } from "discord-api-types/v10";
import { packageFile } from "../../package-files.ts";
import type { Change, Message } from "../discord/chat.ts";
import { InputError } from "../discord/errors.ts";
import { contentType, fileSizeLimit, type Upload } from "../discord/files.ts";
import { recentHistory } from "../discord/history.ts";
import { listen, readBody, sendJson, stop } from "../discord/http.ts";
import { everybody, type Person } from "../discord/people.ts";
import type { StandIn } from "../discord/stand-in.ts";
import { actionSchema, PageActions } from "./actions.ts";

/** Something to try. Each step's line is a command or a press, as in a transcript. */
export interface Suggestion {
  readonly title: string;
  /** Where to play it, such as `dm` or `docks`, if it needs a channel to itself. By default, the open one. */
  readonly channel?: string;
  readonly steps: readonly {
    readonly seat: string;
    readonly line: string;
    readonly note?: string;
    /** Its answer is private. For any other step, a private answer is taken for a refusal. */
    readonly private?: boolean;
  }[];
}

export interface PageMessage extends Omit<Message, "channel" | "attachments"> {
  readonly channel: string;
  readonly attachments: readonly { name: string; description?: string; size: number; url: string; picture: boolean }[];
}

/** What the page is sent, by the event's name. */
export interface PageEvents extends Record<Change, PageMessage> {
  channels: { id: string; path: string }[];
  table: { people: Omit<Person, "permissions">[]; messages: PageMessage[]; suggestions: readonly Suggestion[] };
}

export interface PageOptions {
  /** By default, any free port. */
  readonly port?: number;
  readonly suggestions?: readonly Suggestion[];
}

export interface Page {
  readonly url: string;
  close(): Promise<void>;
}

const securityHeaders = new Map([
  [
    "content-security-policy",
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; connect-src 'self'; " +
      "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'",
  ],
  ["cross-origin-resource-policy", "same-origin"],
  ["referrer-policy", "same-origin"],
  ["x-content-type-options", "nosniff"],
  ["cache-control", "no-cache"],
]);

const assetTypes: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
  ".ttf": "font/ttf",
};

/** Every address that serves a file is listed here, so no request names a path on disk. */
function listAssets(): Map<string, string> {
  const folder = (...path: string[]): string => packageFile("src", "practice", "page", "browser", ...path);
  const font = (face: string): string =>
    createRequire(import.meta.url).resolve(
      `@expo-google-fonts/atkinson-hyperlegible/${face}/AtkinsonHyperlegible_${face}.ttf`,
    );
  return new Map([
    ...readdirSync(folder())
      .filter((name) => extname(name) in assetTypes)
      .map((name) => [`/${name}`, folder(name)] as const),
    ["/", folder("index.html")],
    ["/regular.ttf", font("400Regular")],
    ["/bold.ttf", font("700Bold")],
  ]);
}

function isPicture({ name }: Upload): boolean {
  return contentType(name).startsWith("image/");
}

function pageMessage(message: Message): PageMessage {
  const attachments = message.attachments.map((file) => ({
    name: file.name,
    description: file.description,
    size: file.bytes.length,
    url: `/attachments/${file.id}/${encodeURIComponent(file.name)}`,
    picture: isPicture(file),
  }));
  return { ...message, channel: message.channel.path, attachments };
}

/** Keeps out other sites, whether they post here or point a name of their own at this address. */
function isFromOurPage({ method, headers: { host = "", origin } }: IncomingMessage): boolean {
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host)) return false;
  return origin === undefined ? method === "GET" : origin === `http://${host}`;
}

function streamEvents(response: ServerResponse, standIn: StandIn, suggestions: readonly Suggestion[]): void {
  const send = <Name extends keyof PageEvents>(event: Name, data: PageEvents[Name]): void => {
    response.write(`event: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
  };
  const sendChannels = (): void => {
    const rooms = standIn.channels.all().filter(({ type }) => type !== ChannelType.GuildForum);
    send(
      "channels",
      rooms.map(({ id, path }) => ({ id, path })),
    );
  };
  const sendChange = (change: Change, message: Message): void => send(change, pageMessage(message));

  response.writeHead(200, { "content-type": "text/event-stream" }).write("retry: 1000\n\n");
  sendChannels();
  send("table", {
    people: everybody.map(({ id, seat, name, bot }) => ({ id, seat, name, bot })),
    messages: recentHistory(standIn.chat).map(pageMessage),
    suggestions,
  });
  standIn.chat.on("change", sendChange);
  standIn.channels.on("change", sendChannels);
  response.on("close", () => {
    standIn.chat.off("change", sendChange);
    standIn.channels.off("change", sendChannels);
  });
}

function sendAttachment(response: ServerResponse, file: Upload): void {
  response.writeHead(200, {
    "content-type": contentType(file.name),
    "content-disposition": isPicture(file) ? "inline" : "attachment",
    "cache-control": "private, max-age=86400, immutable",
  });
  response.end(file.bytes);
}

async function readAction(request: IncomingMessage): Promise<ReturnType<typeof actionSchema.parse>> {
  const body = await readBody(request, 1.5 * fileSizeLimit);
  if (!body) throw new InputError("That file is over Discord's limit of 10 MiB.");
  try {
    return actionSchema.parse(JSON.parse(body.toString()));
  } catch {
    throw new InputError("The practice table could not read that. Shorten it, or reload the page.");
  }
}

/** Serves the practice table's chat page on loopback. */
export async function servePage(standIn: StandIn, { port = 0, suggestions = [] }: PageOptions = {}): Promise<Page> {
  const assets = listAssets();
  const actions = new PageActions(standIn);

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    response.setHeaders(securityHeaders);
    if (!isFromOurPage(request)) return sendJson(response, 403, { error: "Open the address that the bot printed." });
    const [path = ""] = (request.url ?? "").split("?");
    if (request.method === "POST" && path === "/act") {
      return sendJson(response, 200, await actions.take(await readAction(request)));
    }
    if (path === "/events") return streamEvents(response, standIn, suggestions);

    const [, kind, id = ""] = /^\/(attachments|emoji)\/(\d+)/.exec(path) ?? [];
    const file =
      kind === "emoji"
        ? standIn.emoji.pictureOf(id)
        : kind && (standIn.files.withId(id) ?? standIn.chat.attachment(id));
    if (file) return sendAttachment(response, file);

    const asset = assets.get(path);
    if (!asset) return sendJson(response, 404, { error: "Nothing is here." });
    const bytes = readFileSync(asset);
    response.writeHead(200, { "content-type": assetTypes[extname(asset)] ?? "text/plain" }).end(bytes);
  }

  const server = createServer((request, response) => {
    serve(request, response).catch((error: unknown) => {
      if (error instanceof InputError) sendJson(response, 422, { error: error.message });
      else sendJson(response, 500, { error: `The practice table failed: ${String(error)}` });
    });
  });
  return { url: `http://127.0.0.1:${await listen(server, port)}/`, close: () => stop(server) };
}
