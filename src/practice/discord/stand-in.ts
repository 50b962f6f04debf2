import { randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { Channels } from "./channels.ts";
import { Chat } from "./chat.ts";
import { Commands } from "./commands.ts";
import { Emoji } from "./emoji.ts";
import { Faults } from "./faults.ts";
import { Files } from "./files.ts";
import { Gateway } from "./gateway.ts";
import { keepHistory } from "./history.ts";
import { listen, stop } from "./http.ts";
import { applicationId, guildId } from "./ids.ts";
import { Interactions } from "./interactions.ts";
import { humans, people, personNamed } from "./people.ts";
import { type Logged, Rest } from "./rest.ts";
import { routes } from "./routes.ts";
import { Visitor } from "./visitor.ts";

export interface StandInOptions {
  /** By default, any free port. */
  readonly port?: number;
  /** The clock that dates messages and expires interactions. */
  readonly now?: () => number;
  /** Where to keep the chat between runs. */
  readonly historyFile?: string;
  /** How many shards the bot must run. */
  readonly shards?: number;
  /** What has been set in the Developer Portal, as fields of the application. */
  readonly portal?: { readonly integration_types_config?: object; readonly [field: string]: unknown };
}

export interface StandIn {
  /** For discord.js's `rest.api`. */
  readonly apiUrl: string;
  readonly token: string;
  readonly applicationId: string;
  readonly guildId: string;
  readonly now: () => number;
  readonly people: typeof people;
  readonly channels: Channels;
  readonly chat: Chat;
  readonly commands: Commands;
  readonly emoji: Emoji;
  readonly files: Files;
  readonly gateway: Gateway;
  readonly faults: Faults;
  readonly interactions: Pick<Interactions, "repeatLatest">;
  /** The bot's latest REST requests, oldest first. */
  readonly requests: readonly Logged[];
  /** Every request refused as invalid. A correct bot leaves this empty. */
  readonly refused: readonly Logged[];
  /**
   * Acts as a person in `table` (the default), `dm`, `table/thread-name`, `forum/post` or any other channel.
   * The bot is not in `elsewhere`, which is another server, nor in `group`, which is a group DM.
   */
  as(seat: string, where?: string): Visitor;
  close(): Promise<void>;
}

/** Starts a stand-in for Discord's REST API and gateway on loopback, with one server and a few people in it. */
export async function startStandIn(options: StandInOptions = {}): Promise<StandIn> {
  const { port = 0, now = Date.now, historyFile, shards = 1 } = options;
  const portal = { integration_types_config: { 0: {}, 1: {} }, ...options.portal };
  const installs = Object.keys(portal.integration_types_config ?? { 0: {} }).map(Number);
  // Idle connections stay open, so that none is closed just as the bot reuses it.
  const server = createServer({ keepAliveTimeout: 10 * 60_000 });
  const host = `127.0.0.1:${await listen(server, port)}`;
  const gatewayUrl = `ws://${host}`;
  const token = `${Buffer.from(applicationId).toString("base64url")}.practice.${randomBytes(20).toString("hex")}`;

  const channels = new Channels();
  const gateway = new Gateway(server, { url: gatewayUrl, token, shards, server: channels });
  channels.on("change", (event, data) => gateway.dispatch(event, data));
  const files = new Files(`http://${host}`);
  const chat = new Chat(channels, files, now);
  const faults = new Faults();
  const interactions = new Interactions(chat, gateway, faults, now, installs);
  const services = { chat, channels, commands: new Commands(installs), emoji: new Emoji(), files, interactions };
  const rest = new Rest(routes({ ...services, gatewayUrl, shards, portal }), token, files, faults);
  server.on("request", (request, response) => void rest.serve(request, response));
  const saveHistory = historyFile ? keepHistory(historyFile, services) : undefined;

  return {
    apiUrl: `http://${host}/api`,
    token,
    applicationId,
    guildId,
    now,
    people,
    channels,
    chat,
    commands: services.commands,
    emoji: services.emoji,
    files,
    gateway,
    faults,
    interactions,
    requests: rest.requests,
    refused: rest.refused,
    as(seat, where = "table") {
      const person = personNamed(seat, humans);
      return new Visitor(
        services,
        person,
        channels.open(where === "dm" ? `dm/${person.seat}` : where.replace(/^#/, "")),
      );
    },
    async close() {
      interactions.close();
      gateway.close();
      await stop(server);
      saveHistory?.();
    },
  };
}
