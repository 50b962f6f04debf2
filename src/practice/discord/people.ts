import { type APIGuildMember, type APIUser, type GuildMemberFlags, PermissionFlagsBits } from "discord-api-types/v10";
import { InputError } from "./errors.ts";
import { applicationId } from "./ids.ts";

export interface Person {
  /** The short name used in transcripts, such as `p1`. */
  readonly seat: string;
  readonly id: string;
  readonly name: string;
  readonly bot: boolean;
  readonly permissions: bigint;
}

export const everyonePermissions =
  PermissionFlagsBits.ViewChannel |
  PermissionFlagsBits.SendMessages |
  PermissionFlagsBits.SendMessagesInThreads |
  PermissionFlagsBits.CreatePublicThreads |
  PermissionFlagsBits.EmbedLinks |
  PermissionFlagsBits.AttachFiles |
  PermissionFlagsBits.ReadMessageHistory |
  PermissionFlagsBits.Connect |
  PermissionFlagsBits.MentionEveryone |
  PermissionFlagsBits.UseApplicationCommands;

function member(seat: string, id: string, name: string, extra: Partial<Person> = {}): Person {
  return { seat, id, name, bot: false, permissions: everyonePermissions, ...extra };
}

export const people = {
  gm: member("gm", "800000000000000010", "GM"),
  p1: member("p1", "800000000000000001", "Player 1"),
  p2: member("p2", "800000000000000002", "Player 2"),
  p3: member("p3", "800000000000000003", "Player 3"),
  p4: member("p4", "800000000000000004", "Player 4"),
  admin: member("admin", "800000000000000020", "Admin", {
    permissions: everyonePermissions | PermissionFlagsBits.ManageChannels,
  }),
  otherbot: member("otherbot", "800000000000000030", "Other Bot", { bot: true }),
  cliffhanger: member("cliffhanger", applicationId, "Cliffhanger", { bot: true }),
} as const;

export const everybody: readonly Person[] = Object.values(people);
export const humans = everybody.filter((person) => !person.bot);

export function personWithId(id: string): Person | undefined {
  return everybody.find((person) => person.id === id);
}

/** Finds someone by seat, display name or mention, with or without the `@`. */
export function personNamed(text: string, among = everybody): Person {
  const wanted = text.replace(/^<?@|>$/g, "").toLowerCase();
  const found = among.find(({ seat, name, id }) => seat === wanted || id === wanted || name.toLowerCase() === wanted);
  if (found) return found;
  throw new InputError(`Nobody here is called "${text}". Choose from ${among.map(({ seat }) => seat).join(", ")}.`);
}

export function wireUser({ id, seat, name, bot }: Person): APIUser {
  return { id, username: seat, global_name: name, discriminator: "0", avatar: null, bot };
}

export function wireMember(person: Person): APIGuildMember & { permissions: string } {
  return {
    user: wireUser(person),
    roles: [],
    joined_at: "2024-01-01T00:00:00.000Z",
    deaf: false,
    mute: false,
    flags: 0 as GuildMemberFlags,
    permissions: String(person.permissions),
  };
}
