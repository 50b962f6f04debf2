import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { Client, Events, GatewayIntentBits, Options, Partials, REST, type RESTOptions } from "discord.js";
import type { Logger } from "pino";
import { COMMANDS } from "../../commands/index.ts";
import { storedPicture } from "../table/play/pictures.ts";
import { Announcer } from "./announcer.ts";
import { inviteLink } from "./caller.ts";
import { Courier } from "./courier.ts";
import { DiceEmoji } from "./dice-emoji.ts";
import { greet } from "./greeting.ts";
import { Steward } from "./leagues.ts";
import { Lockout, lockoutOf } from "./lockout.ts";
import { summaryOf, traceOf } from "./logging.ts";
import { fetchApplication, installFault, isAllowanceSpent, refusalOf, register } from "./registering.ts";
import { Router } from "./router.ts";
import type { Painter } from "./sending.ts";
import { patientWithFiles } from "./sending.ts";
import type { UpkeepOptions } from "./upkeep.ts";
import { Upkeep } from "./upkeep.ts";

export interface BotOptions extends UpkeepOptions {
  token: string;
  apiUrl: string | null;
  guildId: string | null;
  painter: Painter;
  /** Show dice as faces, and not as digits. */
  diceFaces: boolean;
}

export interface Bot {
  client: Client<true>;
  invite: string;
  /** Resolves if Discord shuts the bot out. It should then be stopped. */
  lockout: Promise<Lockout>;
  /** Sends the reminders and applies the deadlines that are due. It runs by itself every few seconds. */
  tick(): Promise<void>;
  /** Resolves when nothing is in flight, and all that can be delivered has been. */
  settled(): Promise<void>;
  /** Takes nothing new, finishes what is in flight, and logs out. What takes too long is left in the outbox. */
  stop(): Promise<void>;
}

const TICK = 5000;
/** The courier sets out this soon after a move, once for all the moves in that time. */
const GATHER = 100;
const TIME_TO_FINISH = 10_000;

function restOptions(apiUrl: string | null): Partial<RESTOptions> {
  return { rejectOnRateLimit: isAllowanceSpent, makeRequest: patientWithFiles, ...(apiUrl && { api: apiUrl }) };
}

export function newClient(apiUrl: string | null): Client {
  return new Client({
    intents: [GatewayIntentBits.Guilds],
    // Without this, discord.js drops an uncached thread that comes with an interaction, and so its parent.
    partials: [Partials.Channel],
    shards: "auto",
    // Our messages are in Discord's own form already, and to rename each of their keys is slow.
    jsonTransformer: (json) => json,
    // Nearly all that the client sends goes by an interaction's token, which Discord leaves out of its 50 a second and
    // discord.js would count. Ordinary messages have a REST of their own, which keeps to that limit.
    rest: { ...restOptions(apiUrl), globalRequestsPerSecond: Number.POSITIVE_INFINITY },
    // Everything about a user or a message that the bot needs arrives with the interaction.
    makeCache: Options.cacheWithLimits({
      MessageManager: 0,
      UserManager: { maxSize: 200, keepOverLimit: (user) => user.id === user.client.user?.id },
      GuildMemberManager: { maxSize: 50, keepOverLimit: (member) => member.id === member.client.user.id },
    }),
  });
}

async function logIn(client: Client, token: string, lockout: Promise<Lockout>): Promise<Client<true>> {
  const login = Promise.all([once(client, Events.ClientReady), client.login(token)]);
  // A failed login says less than the close that caused it, which is heard just after.
  const outcome = await Promise.race([
    lockout,
    login.catch((error: unknown) => sleep(50).then(() => Promise.reject(error))),
  ]);
  if (outcome instanceof Lockout) throw outcome;
  if (!client.isReady()) throw new Error("The Discord client is not ready");
  return client;
}

/** Gives back the id of each, by its whole name. */
async function registerCommands(
  client: Client<true>,
  guildId: string | null,
  log: Logger,
): Promise<[string, string][]> {
  const applicationId = client.application.id;
  const { result, listed } = await register(client.rest, { applicationId, guildId }, COMMANDS).catch(
    async (error: unknown) => {
      const refusal = refusalOf(error);
      if (!refusal) throw error;
      if (guildId && refusal === "no access")
        throw new Lockout(
          "invite",
          `The bot is not in the server ${guildId}. Invite it with ${inviteLink(applicationId)}`,
        );
      const fault = await fetchApplication(client.rest).then(installFault, () => null);
      const advice = fault ? `In your application, ${fault}` : "Upgrade Cliffhanger.";
      throw new Lockout("application", `Discord refuses the commands (${summaryOf(error).error}). ${advice}`);
    },
  );
  if (result === "registered") log.info("Registered the commands");
  if (result === "spent") log.warn("Discord takes no more new commands today, so the old ones stay. Restart tomorrow");
  return COMMANDS.flatMap(({ name, actions }) => {
    const id = listed.find((each) => each.name === name)?.id;
    return id ? Object.keys(actions).map((action): [string, string] => [`${name} ${action}`.trim(), id]) : [];
  });
}

/** Logs in, registers the commands and serves. */
export async function startBot(options: BotOptions): Promise<Bot> {
  const { token, apiUrl, guildId, tables, log } = options;
  const painter: Painter = {
    draw: async (map) => options.painter.draw({ ...map, backdrop: await storedPicture(tables, map.field.picture) }),
  };
  const client = newClient(apiUrl);
  const rest = new REST(restOptions(apiUrl)).setToken(token);
  const lockout = lockoutOf(client, rest);
  const dice = new DiceEmoji(log);
  const sender = { rest, painter, log, faces: dice.ids, commands: new Map<string, string>() };
  const announcer = new Announcer(sender, tables.cards);
  const courier = new Courier(client, tables, sender, announcer);

  const steward = new Steward(tables, sender, () => courier.round());
  const inFlight = new Set<Promise<unknown>>();
  const track = (work: Promise<unknown>): Promise<void> => {
    const tracked: Promise<void> = work.then(
      () => void inFlight.delete(tracked),
      (error: unknown) => {
        inFlight.delete(tracked);
        log.error(traceOf(error), "Background work failed");
      },
    );
    inFlight.add(tracked);
    return tracked;
  };
  let gathering: NodeJS.Timeout | undefined;
  const deliver = (): Promise<void> => {
    clearTimeout(gathering);
    gathering = undefined;
    // A result is told before the battle that it makes room for is opened, and that is then told too.
    return track(courier.round().then(async () => (await steward.round()) && courier.round()));
  };
  const router = new Router(COMMANDS, tables, sender, announcer, {
    now: () => track(courier.round()),
    soon() {
      gathering ??= setTimeout(deliver, GATHER);
    },
  });

  const upkeep = new Upkeep(client, options, track, (guild) => greet(sender, guild));
  client.on(Events.InteractionCreate, (interaction) => void track(router.route(interaction)));
  // Unheard, this event would end the process.
  client.on(Events.Error, (error) => log.error(summaryOf(error), "The Discord client failed"));
  client.on(Events.ShardError, (error, shard) => log.warn({ ...summaryOf(error), shard }, "The gateway failed"));
  client.on(Events.ShardResume, (shard) => log.info({ shard }, "The gateway resumed"));

  let ready: Client<true>;
  try {
    ready = await logIn(client, token, lockout);
    for (const [name, id] of await registerCommands(ready, guildId, log)) sender.commands.set(name, id);
  } catch (error) {
    await client.destroy();
    throw error;
  }

  if (options.diceFaces) {
    void track(dice.load(ready.application.emojis, { upload: false }));
    // Drawing takes a thread, which a bot that nobody has used yet does without.
    client.once(Events.InteractionCreate, () => void track(dice.load(ready.application.emojis, { upload: true })));
  }

  const tick = async (): Promise<void> => {
    await track(upkeep.tick());
    await deliver();
  };
  const settled = async (): Promise<void> => {
    while (inFlight.size > 0 || gathering) await (inFlight.size > 0 ? Promise.all(inFlight) : deliver());
  };
  const timer = setInterval(() => void track(tick()), TICK);
  void track(tick());

  return {
    client: ready,
    invite: inviteLink(ready.application.id),
    lockout,
    tick,
    settled,
    async stop() {
      clearInterval(timer);
      client.removeAllListeners(Events.InteractionCreate);
      void track(upkeep.stop());
      await Promise.race([settled(), sleep(TIME_TO_FINISH, null, { ref: false })]);
      await client.destroy();
      // Whatever is still in flight must not post after the bot has stopped.
      rest.setToken("");
      rest.clearHashSweeper();
      rest.clearHandlerSweeper();
    },
  };
}
