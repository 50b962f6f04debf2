import { EventEmitter } from "node:events";
import {
  ChannelType,
  InteractionContextType as Context,
  OverwriteType,
  PermissionFlagsBits as Permission,
} from "discord-api-types/v10";
import { apiError, InputError } from "./errors.ts";
import { applicationId, guildId, otherGuildId, stableId } from "./ids.ts";
import { everyonePermissions, humans, type Person, people, wireMember, wireUser } from "./people.ts";

export interface Channel {
  readonly id: string;
  /** `table`, `table/thread-name`, `forum/post`, `voice`, `dm/p1`, `elsewhere` or `group`. */
  readonly path: string;
  readonly name: string;
  readonly type: ChannelType;
  readonly parent?: Channel;
  readonly recipient?: Person;
  /** In another server, or a group DM. The bot is not there, and hears only the commands that people have installed. */
  readonly foreign?: boolean;
  /** The DM of someone who shares no server with the bot. They have only their own install, and it cannot write to them. */
  stranger?: boolean;
  /** Who opened a thread. By default, the GM. */
  readonly owner?: Person;
  archived: boolean;
  locked: boolean;
  /** Kept from the bot's start-up data and events, so that discord.js has not cached it. */
  unlisted: boolean;
  /** In a private thread, whether the bot has been let in. */
  invited?: boolean;
  /** Those whom the bot has added to a thread. */
  members?: Person[];
  deleted: boolean;
  denied: bigint;
  /** What the bot may do here that others may not. Set it before the bot logs in. */
  granted?: bigint;
  /** Those who are denied View Channel. Only the bot is told: they can still be played there. */
  hiddenFrom?: Person[];
}

export type ThreadState = Partial<Pick<Channel, "archived" | "locked" | "unlisted" | "invited">>;

const created = "2024-01-01T00:00:00.000Z";

const madeOnDemand = new Map<string, Pick<Channel, "type" | "foreign">>([
  ["voice", { type: ChannelType.GuildVoice }],
  ["elsewhere", { type: ChannelType.GuildText, foreign: true }],
  ["group", { type: ChannelType.GroupDM, foreign: true }],
]);

export function contextOf({ type }: Channel): Context {
  if (type === ChannelType.DM) return Context.BotDM;
  return type === ChannelType.GroupDM ? Context.PrivateChannel : Context.Guild;
}

export function serverOf(channel: Channel): string | undefined {
  if (contextOf(channel) !== Context.Guild) return undefined;
  return channel.foreign ? otherGuildId : guildId;
}

export function botPermissions(channel: Channel): bigint {
  if (channel.foreign) return Permission.EmbedLinks | Permission.AttachFiles | Permission.MentionEveryone;
  const { denied, granted = 0n } = channel.parent ?? channel;
  return (everyonePermissions & ~denied) | granted;
}

/** Refuses an ordinary request that the bot's permissions in that channel do not allow. */
export function demand(channel: Channel, needed: bigint): void {
  const held = botPermissions(channel);
  if (!(held & Permission.ViewChannel) || channel.invited === false) throw apiError(50001);
  if ((held & needed) !== needed) throw apiError(channel.recipient ? 50007 : 50013);
}

/** Whether the gateway tells the bot of it. */
function isListed({ archived, unlisted, invited, foreign }: Channel): boolean {
  return !archived && !unlisted && !foreign && invited !== false;
}

export function wireChannel(channel: Channel): object {
  const { id, type, name, parent, recipient, archived, locked, denied, granted = 0n } = channel;
  if (recipient) return { id, type, recipients: [wireUser(recipient)] };
  if (type === ChannelType.GroupDM)
    return { id, type, name, icon: null, owner_id: people.gm.id, recipients: humans.map(wireUser) };
  const common = { id, type, name, guild_id: serverOf(channel), parent_id: parent?.id ?? null, flags: 0 };
  if (parent) {
    const thread_metadata = { archived, locked, auto_archive_duration: 1440, archive_timestamp: created };
    const member = channel.invited ? { id, user_id: applicationId, join_timestamp: created, flags: 0 } : undefined;
    return { ...common, owner_id: (channel.owner ?? people.gm).id, thread_metadata, member };
  }
  const overwrite = { id: applicationId, type: OverwriteType.Member, allow: String(granted), deny: String(denied) };
  const hidden = (channel.hiddenFrom ?? []).map((it) => ({
    ...overwrite,
    id: it.id,
    allow: "0",
    deny: String(Permission.ViewChannel),
  }));
  return { ...common, position: 0, permission_overwrites: [...(denied || granted ? [overwrite] : []), ...hidden] };
}

/** The server's channels, threads and forum posts, and everyone's DM with the bot. */
export class Channels extends EventEmitter<{ change: [event: string, data: object] }> {
  /** Whether the bot user is a member of the server. Its commands can be installed without it. */
  hasBot = true;
  /** False during an outage of the server. */
  available = true;
  readonly #byId = new Map<string, Channel>();
  readonly #byPath = new Map<string, Channel>();

  constructor() {
    super();
    this.#add("table", { name: "table", type: ChannelType.GuildText });
    this.#add("side-table", { name: "side-table", type: ChannelType.GuildText });
    this.#add("forum", { name: "forum", type: ChannelType.GuildForum });
    for (const recipient of humans) this.#add(`dm/${recipient.seat}`, { name: "dm", type: ChannelType.DM, recipient });
  }

  all(): Channel[] {
    return [...this.#byId.values()].filter((channel) => !channel.deleted);
  }

  /** The channel at that path, made if it is new. A thread takes on the state given. */
  open(path: string, state?: ThreadState & { id?: string }): Channel {
    const channel = this.#byPath.get(path) ?? this.#create(path, state);
    if (state && channel.parent) this.#update(channel, state);
    return channel;
  }

  /** Opens a thread as the bot. Names may repeat, so its path is numbered if need be. */
  startThread(parent: Channel, name: string, id?: string): Channel {
    if (id && this.#byId.has(id)) throw apiError(160004);
    const stem = `${parent.path}/${name.replace(/[/:]/g, "").slice(0, 90).trim() || "thread"}`;
    let path = stem;
    for (let n = 2; this.#byPath.has(path); n++) path = `${stem} ${n}`;
    const thread = this.#add(path, {
      name,
      type: ChannelType.PublicThread,
      parent,
      owner: people.cliffhanger,
      ...(id && { id }),
    });
    this.emit("change", "THREAD_CREATE", { ...wireChannel(thread), newly_created: true });
    return thread;
  }

  withId(id: string): Channel {
    const channel = this.#byId.get(id);
    if (!channel || channel.deleted) throw apiError(10003);
    if (channel.foreign || (!this.hasBot && !channel.recipient)) throw apiError(50001);
    return channel;
  }

  /** Takes these permissions from the bot in a channel and its threads, and gives back the rest. */
  deny(path: string, ...permissions: (keyof typeof Permission)[]): void {
    const channel = this.open(path);
    const owner = channel.parent ?? channel;
    owner.denied = permissions.reduce((bits, name) => bits | Permission[name], 0n);
    if (!owner.recipient && !owner.foreign) this.emit("change", "CHANNEL_UPDATE", wireChannel(owner));
  }

  /** Hides a channel, with its threads, from these people. */
  hide(path: string, ...from: Person[]): void {
    this.emit("change", "CHANNEL_UPDATE", wireChannel(Object.assign(this.open(path), { hiddenFrom: from })));
  }

  /** Deletes a channel. Its threads go with it, unannounced. */
  delete(path: string): void {
    const channel = this.open(path);
    for (const it of this.all()) if (it === channel || it.parent === channel) it.deleted = true;
    this.emit("change", channel.parent ? "THREAD_DELETE" : "CHANNEL_DELETE", wireChannel(channel));
  }

  /** Takes the bot user out of the server. Commands still arrive, as if Add App had installed them alone. */
  removeBot(): void {
    this.hasBot = false;
    this.emit("change", "GUILD_DELETE", { id: guildId });
  }

  /** Adds the bot user to the server, or ends an outage. */
  addBot(): void {
    this.hasBot = true;
    this.available = true;
    this.emit("change", "GUILD_CREATE", this.wireGuild());
  }

  beginOutage(): void {
    this.available = false;
    this.emit("change", "GUILD_DELETE", { id: guildId, unavailable: true });
  }

  /** Sending to an archived thread reopens it. */
  reopen(channel: Channel): void {
    if (channel.archived && !channel.locked) this.#update(channel, { archived: false });
  }

  wireGuild(): object {
    const listed = this.all().filter((it) => !it.recipient && isListed(it));
    const everyone = {
      id: guildId,
      name: "@everyone",
      permissions: String(everyonePermissions),
      position: 0,
      flags: 0,
    };
    return {
      id: guildId,
      name: "Practice table",
      owner_id: stableId("owner"),
      unavailable: false,
      joined_at: created,
      member_count: humans.length + 2,
      preferred_locale: "en-GB",
      features: [],
      emojis: [],
      stickers: [],
      roles: [{ ...everyone, color: 0, colors: { primary_color: 0, secondary_color: null, tertiary_color: null } }],
      members: [wireMember(people.cliffhanger)],
      channels: listed.filter((it) => !it.parent).map(wireChannel),
      threads: listed.filter((it) => it.parent).map(wireChannel),
    };
  }

  #create(path: string, state?: ThreadState): Channel {
    const [, top, thread] = /^([\p{L}\p{N}_-]{1,100})(?:\/([^/]{1,100}))?$/u.exec(path) ?? [];
    if (!top || top === "dm" || (top === "group" && thread))
      throw new InputError(`"${path}" is no channel. Write it as table or table/thread-name.`);
    const threadType = state?.invited === undefined ? ChannelType.PublicThread : ChannelType.PrivateThread;
    const channel = thread
      ? this.#add(path, {
          name: thread,
          type: threadType,
          parent: this.open(top),
          foreign: this.open(top).foreign,
          ...state,
        })
      : this.#add(path, { name: top, type: ChannelType.GuildText, ...madeOnDemand.get(top) });
    if (isListed(channel)) {
      this.emit("change", thread ? "THREAD_CREATE" : "CHANNEL_CREATE", wireChannel(channel));
    }
    return channel;
  }

  #add(path: string, parts: Pick<Channel, "name" | "type"> & Partial<Channel>): Channel {
    const state = { archived: false, locked: false, unlisted: false, deleted: false, denied: 0n };
    const channel = { id: stableId(`#${path}`), path, ...state, ...parts };
    this.#byId.set(channel.id, channel);
    this.#byPath.set(path, channel);
    return channel;
  }

  #update(thread: Channel, state: ThreadState): void {
    const { archived, locked } = thread;
    Object.assign(thread, state);
    const changed = thread.archived !== archived || thread.locked !== locked;
    if (changed && !thread.unlisted) this.emit("change", "THREAD_UPDATE", wireChannel(thread));
  }
}
