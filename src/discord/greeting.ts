import { ChannelType, type Guild, type GuildBasedChannel, PermissionFlagsBits } from "discord.js";
import { fit } from "../views/message/fit.ts";
import { GREETING } from "../views/pages/help.ts";
import { postMessage, type Sender } from "./sending.ts";

const { ViewChannel, SendMessages } = PermissionFlagsBits;

/** Says hello where a server welcomes its members, or else in the first channel that the bot may post in. */
export async function greet(sender: Sender, { id, channels, members, systemChannel }: Guild): Promise<void> {
  const mayPost = (channel: GuildBasedChannel | null): boolean =>
    Boolean(members.me && channel?.permissionsFor(members.me).has([ViewChannel, SendMessages]));
  const listed = [...channels.cache.values()]
    .flatMap((channel) => (channel.type === ChannelType.GuildText ? channel : []))
    .sort((a, b) => a.rawPosition - b.rawPosition);
  const channel = [systemChannel, ...listed].find(mayPost);
  const allowed = { embeds: false, files: false, commands: sender.commands };
  if (channel) await postMessage(sender, channel.id, fit(GREETING, allowed), `hi${id}`);
}
