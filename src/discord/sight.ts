import { ChannelType, type Interaction, PermissionFlagsBits } from "discord.js";
import type { Call } from "../interaction/call.ts";

const { ViewChannel } = PermissionFlagsBits;

/** Goes by what the gateway has told of the server, so a channel that is deleted, or a thread that is archived, is not seen. */
export function sightOf(interaction: Interaction): Call["canSee"] {
  const here = interaction.channel;
  return (channelId, who) => {
    if (channelId === interaction.channelId || (here?.isThread() && channelId === here.parentId)) return true;
    if (!interaction.inCachedGuild()) return false;
    const { guild, member } = interaction;
    const channel = guild.channels.cache.get(channelId);
    const governing = channel?.isThread() ? channel.parent : channel;
    if (!governing || governing.isThread() || channel?.type === ChannelType.PrivateThread) return false;
    if (who === "caller") return governing.permissionsFor(member).has(ViewChannel);
    return (
      governing.permissionsFor(guild.roles.everyone).has(ViewChannel) &&
      !governing.permissionOverwrites.cache.some(({ deny }) => deny.has(ViewChannel))
    );
  };
}
