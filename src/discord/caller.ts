import {
  ApplicationIntegrationType,
  ChannelType,
  type Interaction,
  InteractionContextType,
  MessageFlags,
  OAuth2Routes,
  PermissionFlagsBits,
  type PermissionsBitField,
  Routes,
} from "discord.js";
import type { Call } from "../interaction/call.ts";
import { personOf } from "../interaction/options.ts";
import type { Tables } from "../table/core/tables.ts";
import type { Allowed } from "../views/message/reply.ts";
import { sightOf } from "./sight.ts";
import { threadsOf } from "./threads.ts";

const {
  ViewChannel,
  SendMessages,
  SendMessagesInThreads,
  EmbedLinks,
  AttachFiles,
  Connect,
  CreatePublicThreads,
  ManageChannels,
  ManageThreads,
} = PermissionFlagsBits;

/** What the invite link asks for. */
export const PERMISSIONS: bigint =
  ViewChannel | SendMessages | SendMessagesInThreads | CreatePublicThreads | EmbedLinks | AttachFiles;

export function inviteLink(applicationId: string): string {
  const query = { client_id: applicationId, scope: "bot applications.commands", permissions: String(PERMISSIONS) };
  return `${OAuth2Routes.authorizationURL}?${new URLSearchParams(query)}`;
}

/** Where permissions are not known, or do not apply, as in a direct message, everything is tried. */
export function allowedBy(permissions: Readonly<PermissionsBitField> | null): Allowed {
  return { embeds: permissions?.has(EmbedLinks) ?? true, files: permissions?.has(AttachFiles) ?? true };
}

export function permissionsOf(interaction: Interaction): Readonly<PermissionsBitField> | null {
  return interaction.inGuild() ? interaction.appPermissions : null;
}

function lackingIn(interaction: Interaction, inThread: boolean): [name: string, bit: bigint][] {
  const permissions = permissionsOf(interaction);
  const needed: [string, bigint][] = [
    ["View Channel", ViewChannel],
    inThread ? ["Send Messages in Threads", SendMessagesInThreads] : ["Send Messages", SendMessages],
    ["Embed Links", EmbedLinks],
    ["Attach Files", AttachFiles],
  ];
  const type = interaction.channel?.type;
  if (type === ChannelType.GuildVoice || type === ChannelType.GuildStageVoice) needed.push(["Connect", Connect]);
  return needed.filter(([, bit]) => permissions && !permissions.has(bit));
}

function isUninvited({ channel, appPermissions }: Interaction): boolean {
  return channel?.type === ChannelType.PrivateThread && !channel.joined && !appPermissions.has(ManageThreads);
}

/** Whether the interaction itself gives a reason why Discord would refuse the bot an ordinary message here. */
export function isBarred(interaction: Interaction): boolean {
  const lacking = lackingIn(interaction, interaction.channel?.isThread() ?? false);
  const mayPost = lacking.every(([, bit]) => bit === EmbedLinks || bit === AttachFiles);
  // The bot may have been put out of a private thread since it was last seen in it, and a direct message may be closed to it.
  const doubtful = interaction.channel?.type === ChannelType.PrivateThread || !interaction.inGuild();
  return !mayPost || doubtful || interaction.inRawGuild();
}

/** A command can arrive from a locked thread, where Discord will refuse the reply. */
export function isLockedOut({ channel, appPermissions }: Interaction): boolean {
  return Boolean(channel?.isThread() && channel.locked) && !appPermissions.has(ManageThreads);
}

/** In a server or a chat that has not installed the bot, from someone who has it on their account. */
export function isAwayFromHome({ context, authorizingIntegrationOwners: owners }: Interaction): boolean {
  return (
    context !== InteractionContextType.BotDM &&
    Boolean(owners[ApplicationIntegrationType.UserInstall]) &&
    (context === InteractionContextType.PrivateChannel || !owners[ApplicationIntegrationType.GuildInstall])
  );
}

/** Who is asking and where, in our own terms. Only ids are relied on, since a channel may not be cached. */
export function callOf(interaction: Interaction, tables: Tables, followUp: () => void): Call {
  const { id, token, user, channel, channelId, guildId, memberPermissions } = interaction;
  // A server that has removed the bot may still have games stored, and these must stay out of reach.
  const away = isAwayFromHome(interaction);
  const parentId = channel?.isThread() && !away ? channel.parentId : null;
  const manager = memberPermissions?.has(ManageChannels) ?? false;
  return {
    tables,
    caller: {
      interactionId: id,
      replyToken: token,
      user: personOf(user, interaction.member),
      channelId: away ? "" : (channelId ?? user.id),
      parentId,
      guildId,
      manager,
    },
    lacking: () => lackingIn(interaction, parentId !== null).map(([name]) => name),
    uninvited: () => isUninvited(interaction),
    awayFromHome: () => (away ? inviteLink(interaction.applicationId) : null),
    messageId: interaction.isMessageComponent() ? interaction.message.id : null,
    onPanel: interaction.isMessageComponent() && interaction.message.flags.has(MessageFlags.Ephemeral),
    async removeButtons(messageId) {
      const route = Routes.channelMessage(channelId ?? "", messageId);
      await Promise.allSettled([interaction.client.rest.patch(route, { body: { components: [] } })]);
    },
    followUp,
    canSee: sightOf(interaction),
    threads: threadsOf(interaction),
    missingBot: () => (interaction.inRawGuild() ? inviteLink(interaction.applicationId) : null),
  };
}

export function userInstallLink(applicationId: string): string {
  const query = {
    client_id: applicationId,
    scope: "applications.commands",
    integration_type: String(ApplicationIntegrationType.UserInstall),
  };
  return `${OAuth2Routes.authorizationURL}?${new URLSearchParams(query)}`;
}
