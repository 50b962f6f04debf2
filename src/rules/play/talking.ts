import type { Game, Model } from "../state/game.ts";
import type { Intent, IntentOf } from "../state/intents.ts";
import { heldBy } from "../state/items.ts";
import { findModel, findWho, modelById, ownerOf, ownModels } from "../state/lookup.ts";
import { keyAtHand } from "../state/party.ts";
import { canSee } from "../state/pieces.ts";
import { thingMeant } from "../state/places.ts";
import type { RuleSet, Step } from "../state/rule-set.ts";
import { thingsOnStage } from "../state/secrets.ts";
import { note, noteForGm } from "../state/step.ts";
import type { TalkRuling } from "../state/things.ts";
import { candidates, fold, named, pick, readName } from "../text/names.ts";
import { refuse } from "../text/refusal.ts";
import { setOff } from "./events/setting-off.ts";
import { turnSide } from "./scene/turning.ts";
import { changed, readRuling, rulingText, type Trial } from "./things/rulings.ts";
import { disclose } from "./things/things.ts";
import { noteTried } from "./tries.ts";

/* A model can carry the GM's ruling in advance, as a thing can. Talking to it then needs no GM. */

const THING_ONLY = ["at", "locked", "open", "toughness", "vitality", "hidden"];

/** An action, as far as it matters here. */
interface Words {
  target: number | null;
  skill: string;
}

function trialOf({ usual }: RuleSet, ruling: TalkRuling): Trial {
  const { skill, hardness, failure, damage, key, joins } = ruling;
  const risky = skill ?? failure ?? damage ?? key ?? joins;
  return { skill: skill ?? usual.talk, hardness: hardness ?? (risky ? usual.hardness : "automatic") };
}

/** As a side, `none` makes a bystander. So it takes `no` to clear this one. */
function readSideWon(typed: string): string | null {
  return ["no", "off"].includes(fold(typed)) ? null : readName(typed);
}

/** `/gm object` rules on a model, where its name means one and no thing. */
export function objectOrRuling(game: Game, given: IntentOf<"object">): Intent {
  const models = [...game.models, ...game.hidden.map(({ model }) => model)];
  const onModel = !given.is && !named(thingsOnStage(game), given.name) && candidates(models, given.name).length > 0;
  const { kind: _, name, remove, ...options } = given;
  if (!onModel || (remove && candidates(thingsOnStage(game), name).length > 0)) return given;
  return { kind: "rule", who: name, remove, ...options };
}

/** The plain use of a model that is no vehicle is to talk to it. Any other intent is left as it is. */
export function asTalk({ game, by }: Step, intent: Intent): Intent {
  if (intent.kind !== "handle" || intent.how || intent.to) return intent;
  const { thing, character, luck } = intent;
  if (typeof thing !== "string" || thingMeant(game, thing) || candidates(game.models, thing).length === 0)
    return intent;
  const isItem = (by.gm ? game.models : ownModels(game, by)).some((model) => heldBy(game, model, thing));
  return isItem ? intent : { kind: "talk", target: thing, character, luck };
}

/** A word with somebody is an action like any other, with the game's usual skill for it. */
export function talkTo(step: Step, { target, character, luck }: IntentOf<"talk">): void {
  const { id, name } = findModel(step.game, target);
  const skill = step.rules.usual.talk;
  step.rules.plays.act(step, { kind: "act", character, doing: `talk to ${name}`, skill, target: id, luck });
}

/** Gives models a ruling, or changes what the GM names of the one that they have. */
export function ruleOnModels(step: Step, given: IntentOf<"rule">): void {
  const { game, rules } = step;
  const hidden = thingsOnStage(game).filter((thing) => thing.hidden);
  const stray = THING_ONLY.find((option) =>
    Object.entries(given).some(([key, value]) => key === option && value !== null && value !== undefined),
  );
  if (stray)
    refuse(`That names a character, whose ruling takes no ${stray}. Leave it out; or for a new thing, give its kind.`);
  for (const model of findWho(game, given.who)) {
    if (typeof ownerOf(game, model) === "number")
      refuse(`${model.name} is a player's, who decides what they say. Name one of the cast.`);
    const old = model.ruling;
    const ruling = {
      ...readRuling(rules, old, given),
      uncovers: changed(given.uncovers, old?.uncovers, (typed) => pick(hidden, typed, "hidden thing").name),
      key: changed(given.key, old?.key, readName),
      joins: given.joins ? readSideWon(given.joins) : (old?.joins ?? null),
    };
    if (given.remove || Object.values(ruling).every((value) => value === null)) {
      delete model.ruling;
      noteForGm(step, "gm", `${model.name} has no ruling, so you are asked when somebody talks to them.`);
      continue;
    }
    model.ruling = ruling;
    const more = [
      ruling.key && `Whoever has ${ruling.key} needs no roll.`,
      ruling.joins && `Success turns them to side:${ruling.joins}.`,
    ];
    const told = rulingText(`${model.name} is talked to`, trialOf(rules, ruling), ruling);
    noteForGm(step, "gm", [told, ...more].filter(Boolean).join(" "));
  }
}

/** Whom an action talks to: its target, in sight, if it uses the usual skill or the one that their ruling names. */
function listenerOf({ game, rules }: Pick<Step, "game" | "rules">, model: Model, words: Words): Model | undefined {
  const target = modelById(game, words.target ?? 0);
  const talks = target && [rules.usual.talk, target.ruling?.skill].includes(words.skill);
  return talks && canSee(game, model, target) ? target : undefined;
}

function keyShown(game: Game, model: Model, { key }: TalkRuling): string | undefined {
  return key ? keyAtHand(game, model, key)?.name : undefined;
}

export function talkRuled(step: Step, model: Model, words: Words): Trial | undefined {
  const ruling = listenerOf(step, model, words)?.ruling;
  if (!ruling) return undefined;
  const trial = trialOf(step.rules, ruling);
  return keyShown(step.game, model, ruling) ? { ...trial, hardness: "automatic" } : trial;
}

/** Settles a talk once it is rolled, and gives back the damage that must be saved against, if any. */
export function talked(step: Step, model: Model, words: Words, success: boolean): number | null {
  const { game } = step;
  const listener = listenerOf(step, model, words);
  if (listener) noteTried(game, model, listener.id, success ? "heard" : "use");
  if (!listener?.ruling) return null;
  setOff(game, model, success ? "succeeds" : "fails", listener);
  const { ruling } = listener;
  if (!success) {
    if (ruling.failure) step.events.push({ kind: "narrated", text: ruling.failure, scripted: true });
    return ruling.damage;
  }
  delete listener.ruling;
  const key = keyShown(game, model, ruling);
  if (key) note(step, "map", `${model.name} shows ${key} to ${listener.name}.`);
  const uncovers = named(game.scene?.things ?? [], ruling.uncovers ?? "")?.id ?? null;
  disclose(step, { name: listener.name, ruling: { ...ruling, uncovers } });
  if (ruling.joins) turnSide(step, listener, ruling.joins);
  return null;
}
