import { z } from "zod";
import { LIMITS, textSchema } from "../text/limits.ts";

/** In one scene, and in one event. Each fires once and none adds another, so these bound any chain of them. */
export const EVENT_LIMITS = { events: 20, deeds: 8 } as const;

const TRIGGERS = [
  "begins",
  "round",
  "has",
  "falls",
  "hurt",
  "noticed",
  "entered",
  "used",
  "succeeds",
  "fails",
] as const;

const triggerSchema = z.object({
  kind: z.enum(TRIGGERS),
  /** The thing, model, crowd, item or note. Secrets change their ids as they come out, so it goes by name. */
  name: textSchema(LIMITS.phrase).optional(),
  round: z.int().positive().optional(),
  /** It waits until the party `has` this item or note, or until it has not. */
  needs: z.object({ name: textSchema(LIMITS.phrase), has: z.boolean() }).optional(),
});
export type Trigger = z.infer<typeof triggerSchema>;

/** All that an event can do. The first few make sense with no scene under way. */
export const STORY_DEEDS = ["narrate", "give-note", "grant", "award", "rest", "finish-scene"] as const;
export const DEEDS = [
  ...STORY_DEEDS,
  "reveal",
  "object",
  "spawn",
  "set",
  "plan",
  "check",
  "call-save",
  "turns",
] as const;

/** As a deed's `who`: the hero who set the event off. */
export const THEM = "";

/** Something that a scene has in store. It is the GM's secret. */
export const sceneEventSchema = z.object({
  when: triggerSchema,
  deeds: z.array(z.looseObject({ kind: z.enum(DEEDS) })).max(EVENT_LIMITS.deeds),
  /** As it was written. */
  words: z.object({ when: textSchema(LIMITS.phrase), deeds: z.array(textSchema(LIMITS.say)) }),
  /** The hero who has just set it off. */
  by: z.int().positive().optional(),
  fired: z.literal(true).optional(),
});
export type SceneEvent = z.infer<typeof sceneEventSchema>;

/** What the party may pick when a scene is over, if it has what that `needs`. Where it leads is in the adventure. */
export const offeredChoiceSchema = z.object({ label: textSchema(60), needs: textSchema(LIMITS.phrase).optional() });
