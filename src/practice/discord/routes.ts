import { ChannelType, PermissionFlagsBits as Permission } from "discord-api-types/v10";
import { z } from "zod";
import { botPermissions, type Channel, type Channels, demand, wireChannel } from "./channels.ts";
import type { Chat, Draft, Message } from "./chat.ts";
import type { Commands } from "./commands.ts";
import type { Emoji } from "./emoji.ts";
import { apiError, validated } from "./errors.ts";
import { applicationId, guildId } from "./ids.ts";
import type { Interactions } from "./interactions.ts";
import { people, personWithId, wireMember, wireUser } from "./people.ts";
import { messageSchema } from "./schemas.ts";

export interface Call {
  readonly body: unknown;
  readonly uploads: Draft["uploads"];
  readonly query: URLSearchParams;
}

/** Takes the call and the path's `*` parts. Returning nothing answers 204. */
export type Handler = (call: Call, ...parts: string[]) => object | undefined;

interface Services {
  readonly chat: Chat;
  readonly channels: Channels;
  readonly commands: Commands;
  readonly emoji: Emoji;
  readonly interactions: Interactions;
  readonly gatewayUrl: string;
  readonly shards: number;
  readonly portal: object;
}

const threadSchema = z.object({
  name: z.string().trim().min(1).max(100),
  type: z.literal(ChannelType.PublicThread, "must be a public thread at the practice table").optional(),
  auto_archive_duration: z.literal([60, 1440, 4320, 10_080]).nullish(),
});

function draftOf({ body, uploads }: Call): Draft {
  return { body: validated(messageSchema, body), uploads };
}

function unknown(code: 10007 | 10008 | 10013): never {
  throw apiError(code);
}

/** The part of Discord's REST API that a bot of slash commands uses. */
export function routes({
  chat,
  channels,
  commands,
  emoji,
  interactions,
  gatewayUrl,
  shards,
  portal,
}: Services): Record<string, Handler> {
  const application = {
    id: applicationId,
    name: people.cliffhanger.name,
    description: "",
    icon: null,
    flags: 0,
    owner: wireUser(people.admin),
    ...portal,
  };
  const session_start_limit = { total: 1000, remaining: 1000, reset_after: 86_400_000, max_concurrency: 16 };
  const globalCommands = `/applications/${applicationId}/commands`;
  const guildCommands = `/applications/${applicationId}/guilds/*/commands`;
  const webhook = `/webhooks/${applicationId}/*`;

  function guildScope(id: string): "guild" {
    if (id !== guildId) throw apiError(50001);
    return "guild";
  }

  function publicMessage(channelId: string, id: string, needed = 0n): Message {
    const channel = channels.withId(channelId);
    demand(channel, needed);
    const message = chat.find(id);
    return message?.channel === channel && !message.onlyFor ? message : unknown(10008);
  }

  function createMessage(call: Call, channelId: string): object {
    const channel = channels.withId(channelId);
    demand(channel, channel.parent ? Permission.SendMessagesInThreads : Permission.SendMessages);
    if (channel.stranger) throw apiError(50278);
    if (channel.type === ChannelType.GuildForum) throw apiError(50008);
    if (channel.locked) throw apiError(160005);
    const draft = draftOf(call);
    draft.body.allowed_mentions ??= { parse: ["users", "roles", "everyone"] };
    if (draft.uploads.size > 0) demand(channel, Permission.AttachFiles);
    if (draft.body.embeds?.length && !(botPermissions(channel) & Permission.EmbedLinks)) throw apiError(50013);
    return { ...chat.wire(chat.postOnce(channel, draft)), nonce: draft.body.nonce };
  }

  /** A thread that starts from a message takes that message's id. */
  function createThread({ body }: Call, channelId: string, messageId?: string): object {
    const parent = channels.withId(channelId);
    if (parent.type !== ChannelType.GuildText) throw apiError(50024);
    demand(parent, Permission.CreatePublicThreads);
    const { name, type } = validated(threadSchema, body);
    if (!messageId && !type) throw apiError(50035, "type is missing, which asks for a private thread");
    return wireChannel(channels.startThread(parent, name, messageId && publicMessage(channelId, messageId).id));
  }

  function threadWithId(id: string, needed: bigint): Channel {
    const thread = channels.withId(id);
    if (!thread.parent) throw apiError(50024);
    demand(thread, needed);
    return thread;
  }

  return {
    "POST /interactions/*/*/callback": ({ body, uploads, query }, id, token) => {
      const describe = interactions.respond(id, token, body, uploads);
      return query.get("with_response") === "true" ? describe() : undefined;
    },
    [`POST ${webhook}`]: (call, token) => chat.wire(interactions.followUp(token, draftOf(call))),
    [`GET ${webhook}/messages/*`]: (_, token, id) => chat.wire(interactions.messageOf(token, id)),
    [`PATCH ${webhook}/messages/*`]: (call, token, id) =>
      chat.wire(chat.edit(interactions.messageOf(token, id), draftOf(call))),
    [`DELETE ${webhook}/messages/*`]: (_, token, id) => void chat.delete(interactions.messageOf(token, id)),

    "POST /channels/*/messages": createMessage,
    "GET /channels/*/messages/*": (_, channel, id) =>
      chat.wire(publicMessage(channel, id, Permission.ReadMessageHistory)),
    "PATCH /channels/*/messages/*": (call, channel, id) => {
      const message = publicMessage(channel, id, call.uploads.size > 0 ? Permission.AttachFiles : 0n);
      if (message.channel.locked) throw apiError(160005);
      return chat.wire(chat.edit(message, draftOf(call)));
    },
    "DELETE /channels/*/messages/*": (_, channel, id) => void chat.delete(publicMessage(channel, id)),
    "POST /channels/*/threads": createThread,
    "POST /channels/*/messages/*/threads": createThread,
    "PUT /channels/*/thread-members/*": (_, id, user) => {
      const thread = threadWithId(id, Permission.SendMessagesInThreads);
      if (thread.archived) throw apiError(50083);
      const person = user === "@me" ? people.cliffhanger : (personWithId(user) ?? unknown(10013));
      thread.members = [...new Set([...(thread.members ?? []), person])];
      return undefined;
    },
    "GET /channels/*/thread-members/*": (_, id, user) =>
      threadWithId(id, 0n).members?.some((it) => it.id === user) ? { id, user_id: user, flags: 0 } : unknown(10007),
    "PATCH /channels/*": ({ body }, id) => {
      const thread = threadWithId(id, 0n);
      // Whoever opened a thread may archive it.
      if (thread.owner !== people.cliffhanger) demand(thread, Permission.ManageThreads);
      return wireChannel(channels.open(thread.path, validated(z.strictObject({ archived: z.boolean() }), body)));
    },
    "DELETE /channels/*": (_, id) => {
      const thread = threadWithId(id, Permission.ManageThreads);
      channels.delete(thread.path);
      return wireChannel(thread);
    },
    "GET /channels/*": (_, id) => {
      demand(channels.withId(id), 0n);
      return wireChannel(channels.withId(id));
    },

    "GET /gateway/bot": () => ({ url: gatewayUrl, shards, session_start_limit }),
    "GET /applications/@me": () => application,
    "GET /oauth2/applications/@me": () => application,
    "GET /users/@me": () => wireUser(people.cliffhanger),
    "GET /users/*": (_, id) => wireUser(personWithId(id) ?? unknown(10013)),
    [`GET /guilds/${guildId}/members/*`]: (_, id) => wireMember(personWithId(id) ?? unknown(10007)),
    "POST /users/@me/channels": ({ body }) => {
      const { recipient_id } = validated(z.object({ recipient_id: z.string() }), body);
      return wireChannel(channels.all().find(({ recipient }) => recipient?.id === recipient_id) ?? unknown(10013));
    },

    [`GET /applications/${applicationId}/emojis`]: () => ({ items: emoji.list() }),
    [`POST /applications/${applicationId}/emojis`]: ({ body }) => emoji.create(body),

    [`GET ${globalCommands}`]: () => commands.list("global"),
    [`PUT ${globalCommands}`]: ({ body }) => commands.replace("global", body),
    [`GET ${guildCommands}`]: (_, guild) => commands.list(guildScope(guild)),
    [`PUT ${guildCommands}`]: ({ body }, guild) => commands.replace(guildScope(guild), body),
  };
}
