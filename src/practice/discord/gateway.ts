import type { Server } from "node:http";
import { LimitedCollection } from "discord.js";
import { GatewayCloseCodes, GatewayIntentBits, GatewayOpcodes as Op } from "discord-api-types/v10";
import { type WebSocket, WebSocketServer } from "ws";
import { z } from "zod";
import type { Channels } from "./channels.ts";
import { applicationId, freshId, guildId } from "./ids.ts";
import { people, wireUser } from "./people.ts";

interface Session {
  readonly id: string;
  readonly shard: number;
  readonly wantsGuilds: boolean;
  readonly sent: Map<number, string>;
  sequence: number;
  socket: WebSocket;
}

interface GatewayOptions {
  readonly url: string;
  readonly token: string;
  readonly shards: number;
  readonly server: Pick<Channels, "hasBot" | "available" | "wireGuild">;
}

const identify = z.object({
  token: z.string(),
  intents: z.number(),
  shard: z.tuple([z.number().int(), z.number().int()]).default([0, 1]),
});
const resume = z.object({ token: z.string(), session_id: z.string(), seq: z.number() });
const frame = z.discriminatedUnion("op", [
  z.object({ op: z.literal(Op.Identify), d: identify }),
  z.object({ op: z.literal(Op.Resume), d: resume }),
  z.object({ op: z.literal([Op.Heartbeat, Op.PresenceUpdate]) }),
]);

const privileged = GatewayIntentBits.GuildMembers | GatewayIntentBits.GuildPresences | GatewayIntentBits.MessageContent;
const endsSession = [1000, 1001, GatewayCloseCodes.InvalidSeq, GatewayCloseCodes.SessionTimedOut];

function readFrame(text: string): z.infer<typeof frame> | undefined {
  try {
    return frame.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Discord's gateway: one session for each shard, which outlives its socket so that it can be resumed. */
export class Gateway {
  readonly #options: GatewayOptions;
  readonly #server: WebSocketServer;
  readonly #sessions = new Map<number, Session>();
  #guildShard = 0;
  readonly logins = { identified: 0, resumed: 0 };

  constructor(server: Server, options: GatewayOptions) {
    this.#options = options;
    this.#server = new WebSocketServer({ server, maxPayload: 4096 });
    this.#server.on("connection", (socket) => {
      socket.on("error", () => socket.terminate());
      socket.on("message", (data) => this.#receive(socket, String(data)));
      socket.on("close", (code) => this.#closed(socket, code));
      socket.send(JSON.stringify({ op: Op.Hello, d: { heartbeat_interval: 41_250 } }));
    });
  }

  /** Whether a bot is listening to the server at this moment. */
  get connected(): boolean {
    const socket = this.#sessions.get(this.#guildShard)?.socket;
    return socket !== undefined && socket.readyState === socket.OPEN;
  }

  /** Sends an event to the shard that owns it. With no session it is lost, as on Discord. */
  dispatch(event: string, data: object, inDm = false): void {
    const session = this.#sessions.get(inDm ? 0 : this.#guildShard);
    if (session && (session.wantsGuilds || event === "INTERACTION_CREATE")) this.#send(session, event, data);
  }

  /** Closes every connection with that code, or else cuts it as a network would, which the bot can resume. */
  drop(code?: number): void {
    for (const socket of this.#server.clients) {
      if (code === undefined) socket.terminate();
      else socket.close(code);
      this.#closed(socket, code ?? 1006);
    }
  }

  close(): void {
    this.drop();
    this.#server.close();
  }

  #receive(socket: WebSocket, text: string): void {
    const received = readFrame(text);
    if (!received) socket.close(GatewayCloseCodes.DecodeError, "Error while decoding payload.");
    else if (received.op === Op.Heartbeat) socket.send(JSON.stringify({ op: Op.HeartbeatAck }));
    else if (!("d" in received)) return;
    else if (received.d.token !== this.#options.token) {
      socket.close(GatewayCloseCodes.AuthenticationFailed, "Authentication failed.");
    } else if (received.op === Op.Identify) this.#identify(socket, received.d);
    else this.#resume(socket, received.d);
  }

  #identify(socket: WebSocket, { intents, shard: [shard, count] }: z.infer<typeof identify>): void {
    if (shard < 0 || shard >= count) socket.close(GatewayCloseCodes.InvalidShard, "Invalid shard.");
    else if (count < this.#options.shards) socket.close(GatewayCloseCodes.ShardingRequired, "Sharding required.");
    else if (intents & privileged) socket.close(GatewayCloseCodes.DisallowedIntents, "Disallowed intent(s).");
    else this.#open(socket, shard, count, Boolean(intents & GatewayIntentBits.Guilds));
  }

  #open(socket: WebSocket, shard: number, count: number, wantsGuilds: boolean): void {
    const session: Session = {
      id: freshId(),
      shard,
      wantsGuilds,
      sent: new LimitedCollection({ maxSize: 1000 }),
      sequence: 0,
      socket,
    };
    this.#sessions.set(shard, session);
    this.#guildShard = Number((BigInt(guildId) >> 22n) % BigInt(count));
    this.logins.identified++;

    const { server } = this.#options;
    const hasGuild = shard === this.#guildShard && server.hasBot;
    this.#send(session, "READY", {
      v: 10,
      user: wireUser(people.cliffhanger),
      guilds: hasGuild ? [{ id: guildId, unavailable: true }] : [],
      session_id: session.id,
      resume_gateway_url: this.#options.url,
      shard: [shard, count],
      application: { id: applicationId, flags: 0 },
    });
    if (hasGuild && wantsGuilds && server.available) this.#send(session, "GUILD_CREATE", server.wireGuild());
  }

  #resume(socket: WebSocket, { session_id, seq }: z.infer<typeof resume>): void {
    const session = [...this.#sessions.values()].find(({ id }) => id === session_id);
    if (!session || (seq !== session.sequence && !session.sent.has(seq + 1))) {
      socket.send(JSON.stringify({ op: Op.InvalidSession, d: false }));
      return;
    }
    session.socket = socket;
    this.logins.resumed++;
    for (const [sequence, text] of session.sent) if (sequence > seq) socket.send(text);
    this.#send(session, "RESUMED", {});
  }

  #closed(socket: WebSocket, code: number): void {
    if (!endsSession.includes(code)) return;
    for (const session of this.#sessions.values()) if (session.socket === socket) this.#sessions.delete(session.shard);
  }

  #send(session: Session, event: string, data: object): void {
    const text = JSON.stringify({ op: Op.Dispatch, t: event, s: ++session.sequence, d: data });
    session.sent.set(session.sequence, text);
    if (session.socket.readyState === session.socket.OPEN) session.socket.send(text);
  }
}
