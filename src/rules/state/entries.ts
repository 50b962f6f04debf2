import { z } from "zod";
import { RANKS } from "../dice/action-roll.ts";
import { LIMITS } from "../text/limits.ts";
import { ordersSchema } from "./orders.ts";
import { THING_KINDS } from "./things.ts";

/*
 * What a GM can say of a weapon, a thing, a part or a goal. The command's options, its intent and an adventure file's
 * keys are all made from these, and the export must give a value for each.
 */

/** No figure gets into the state that the state could not be loaded with. */
export function figure(what: string, least = 0, most = 999): z.ZodInt {
  const error = ({ input }: { input?: unknown }): string | undefined =>
    typeof input === "number"
      ? `That ${what} cannot be ${input}. Give a whole number from ${least} to ${most}.`
      : undefined;
  return z.int({ error }).min(least, { error }).max(most, { error });
}

const text = (about: string): z.ZodString => z.string().describe(about);
const flag = (about: string): z.ZodBoolean => z.boolean().describe(about);
const band = (difficulty: string): z.ZodString => text(`The longest ${difficulty} shot in cm; or contact, or none`);

export const WEAPON = z.object({
  simple: band("Simple"),
  normal: band("Normal"),
  difficult: band("Difficult"),
  extreme: band("Extreme"),
  damage: figure("damage", 0, 99).describe("What a failed save costs"),
  blast: figure("blast", 0, 40).describe("It catches everyone within this many cm of where it lands; 0 for none"),
  uses: figure("number of uses", 0, 99).describe("How often each model may use it in a scene; 0 for no limit"),
  skill: text("The skill it uses; by default Weapons"),
  remove: flag("Take it off the table"),
});

export const THING = z.object({
  kind: z.enum(THING_KINDS).describe("What it is"),
  at: text("A cell, a block such as C3:F5, or a prize's carrier; with no map, how far off"),
  locked: flag("A locked door takes its key, a roll or force"),
  key: text("The prize or the item that unlocks it, though nobody may have it yet"),
  open: flag("A door stands open"),
  toughness: figure("Toughness", 1, LIMITS.dice).describe("Dice against a blow"),
  vitality: figure("Vitality").describe("How much damage breaks it; 0 if it cannot be broken"),
  skill: text("Your ruling: what opens, takes or searches it"),
  difficulty: text("Your ruling: the difficulty or TN"),
  reveals: text("What success tells"),
  uncovers: text("A hidden thing that success brings to light"),
  failure: text("What failure tells"),
  damage: figure("damage").describe("Whoever fails must save against this much damage"),
  hidden: flag("Only you know of it"),
});

/** A ruling in advance on talking to a model. */
export const TALK = z.object({
  ...THING.pick({ difficulty: true, reveals: true, uncovers: true, failure: true, damage: true }).shape,
  skill: text("Your ruling: what talking to them takes"),
  key: text("A prize or an item. Whoever has it talks to them with no roll"),
  joins: text("For a character: the side that success puts them on, such as players or none"),
});

export const PART = z.object({
  count: figure("count", 1, LIMITS.models).describe("How many"),
  stats: text("Stats, or a sample's name. An Extra has 2 in whatever is left out"),
  rank: z.enum(RANKS).describe("Pulp Action's rank; an Extra unless you say"),
  speed: figure("speed", 0, 100).describe("For a horse or a car, which takes riders: one move, in cm or inches"),
  at: text("A cell, a thing, or a vehicle to be aboard; or with no map, a range"),
  team: text("The team that they join, which may be a new one; by default your newest"),
  side: text("none, for bystanders; or players, cast, a team or a new side. By default their team's"),
  hidden: flag("Keep them secret until they are noticed, they act or you reveal them"),
});

/** What other commands give a part once it is spawned. */
export const PART_DETAILS = z.object({
  portrait: text("The address of a picture"),
  orders: z.strictObject(ordersSchema.shape).describe("Standing orders, as /orders takes them"),
  squad: text("Members of a team that give the same name here form one squad"),
  vitality: figure("Vitality", 1).describe("What they start with, if they are wounded"),
  luck: figure("Luck", 0, LIMITS.dice).describe("What they start with, if they have lost some"),
  conditions: text("As /gm set takes them"),
});

export const TEAM = z.object({
  side: text("Teams that name the same side are allies. It may be another team, or players"),
  leader: text("One of its members who is not hidden"),
  orders: PART_DETAILS.shape.orders,
  bot: flag("The bot plays it"),
});

export const GOAL = z.object({
  win: text("fell Zoya, carry Idol to C3, hold Plaza for 3, get 2 off the north edge, last 6 rounds"),
  side: text("Whose goal: players, cast or a team; by default anyone's"),
});
