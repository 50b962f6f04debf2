import { setImmediate } from "node:timers/promises";
import { type Client, Events, GatewayDispatchEvents, type Guild, RESTJSONErrorCodes } from "discord.js";
import { hasTeam } from "../records/seats.ts";
import type { Table } from "../records/table.ts";
import type { Servers } from "../table/archive/servers.ts";
import { codeOf } from "./api-errors.ts";
import { isAwayFromHome } from "./caller.ts";

/** Asks Discord, since an archived thread is not cached, and nothing is said when access to one is lost. */
async function stateOf({ channels }: Client, channelId: string): Promise<"open" | "shut" | "deleted"> {
  try {
    // Only with `allowUnknownGuild` does discord.js leave a fetched thread out of its caches.
    const channel = await channels.fetch(channelId, { force: true, allowUnknownGuild: true });
    return channel?.isThread() && channel.locked ? "shut" : "open";
  } catch (error) {
    return codeOf(error) === RESTJSONErrorCodes.UnknownChannel ? "deleted" : "shut";
  }
}

/** Whether a game's channel is there to be played in, as far as the bot can see. */
export async function isOpen(client: Client, { guildId, channelId }: Table): Promise<boolean> {
  if (guildId === null) return true;
  return client.guilds.cache.get(guildId)?.available === true && (await stateOf(client, channelId)) === "open";
}

/** Where both players of a challenge will see a message: the channel that it was made in, or else each one's own. */
export async function reachPlayers(client: Client, table: Table): Promise<string[]> {
  const home = table.ledger.challenge?.home;
  if (home && (await stateOf(client, home)) === "open") return [home];
  const players = table.seats.flatMap((seat) => (seat.userId && hasTeam(table, seat) ? seat.userId : []));
  const opened = await Promise.allSettled(players.map((id) => client.users.createDM(id)));
  return opened.flatMap((each) => (each.status === "fulfilled" ? each.value.id : []));
}

export type Greet = (guild: Guild) => Promise<void>;

/** At each tick, so that a start-up among many archived threads leaves the rate limit to play. */
const ASKED_AT_ONCE = 5;

/** Follows the servers that the bot leaves and joins, and the channels that are deleted. */
export class Places {
  readonly #client: Client;
  readonly #servers: Servers;
  /** Channels that are not in the cache. Each is an archived thread, or was deleted without a word. */
  readonly #doubtful = new Set<string>();

  constructor(client: Client, servers: Servers, track: (work: Promise<unknown>) => void, greet: Greet) {
    this.#client = client;
    this.#servers = servers;
    // An outage is another event, and leaves the server in the cache.
    client.on(Events.GuildDelete, ({ id }) => track(servers.removed(id)));
    client.on(Events.GuildCreate, (guild) =>
      track(servers.added(guild.id).then((isNew) => (isNew ? greet(guild) : this.#doubt(guild.id)))),
    );
    client.on(Events.InteractionCreate, (interaction) => {
      if (interaction.inRawGuild() && !interaction.isAutocomplete() && !isAwayFromHome(interaction))
        track(servers.usedWithoutBot(interaction.guildId));
    });
    // The raw event, since discord.js passes on the deletion of a cached thread only.
    client.ws.on(GatewayDispatchEvents.ThreadDelete, ({ id }: { id: string }) => track(servers.channelDeleted(id)));
    client.on(Events.ChannelDelete, (channel) => {
      if (channel.isDMBased()) return;
      // Its threads go with it, unannounced.
      track(servers.channelDeleted(channel.id).then(() => this.#doubt(channel.guildId)));
    });
  }

  /** Looks for the channels that were deleted while the bot was down. */
  async doubtAll(): Promise<void> {
    for (const { id, available } of [...this.#client.guilds.cache.values()]) {
      if (available) await this.#doubt(id);
      await setImmediate();
    }
  }

  async askAfterSome(): Promise<void> {
    const some = [...this.#doubtful].slice(0, ASKED_AT_ONCE);
    for (const id of some) this.#doubtful.delete(id);
    for (const id of some) if ((await stateOf(this.#client, id)) === "deleted") await this.#servers.channelDeleted(id);
  }

  async #doubt(guildId: string): Promise<void> {
    for (const id of await this.#servers.awaitedChannels(guildId))
      if (!this.#client.channels.cache.has(id)) this.#doubtful.add(id);
  }
}
