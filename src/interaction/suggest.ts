import { actorOf, seatNumbered } from "../records/seats.ts";
import type { SeenTable } from "../records/table.ts";
import { readCourse, stepText } from "../rules/plans/courses.ts";
import { errandIdeas, targetIdeas } from "../rules/plans/ideas.ts";
import { coverCounts } from "../rules/play/moving/cover.ts";
import { rulesOf } from "../rules/referee/registry.ts";
import type { Model } from "../rules/state/game.ts";
import { groupName, likelyModels, obvious, ownerOf, owns, splitList } from "../rules/state/lookup.ts";
import { areFoes, isInPlay } from "../rules/state/pieces.ts";
import type { Actor } from "../rules/state/rule-set.ts";
import type { Seen } from "../rules/state/secrets.ts";
import { candidates, fold, loosely, namesOf } from "../rules/text/names.ts";
import { attempt } from "../rules/text/refusal.ts";
import { readyLessons } from "../table/adventures/lessons.ts";
import { readyAdventures, readyMaps } from "../table/adventures/ready-made.ts";
import { readyScenarios } from "../table/adventures/scenarios.ts";
import { clipped } from "../views/message/markdown.ts";
import type { Call } from "./call.ts";

/** A half-typed command. */
export interface Typing {
  call: Call;
  table: SeenTable | null;
  typed: string;
  /** What another of its options holds so far. */
  other(name: string): string | null;
}

/** Discord shows `name`, and sends `value`; but after an edit or a paste it sends the name, so both must be readable. */
export type Suggestion = string | { name: string; value: string; matches?: string };

/** Gives everything that the option could be. `bestMatches` narrows it down. */
export type Suggester = (typing: Typing) => readonly Suggestion[] | Promise<readonly Suggestion[]>;

const MOST_SUGGESTIONS = 25;
const LONGEST_VALUE = 100;

/** An exact match, then those that begin so, then those that hold it. */
export function bestMatches(suggestions: readonly Suggestion[], typed: string): { name: string; value: string }[] {
  const spelt = /[\p{L}\d]/u.test(typed) ? loosely : fold;
  const wanted = spelt(typed);
  const choices = suggestions.map(
    (suggestion): Exclude<Suggestion, string> =>
      typeof suggestion === "string" ? { name: suggestion, value: suggestion } : suggestion,
  );
  const ranked = [...new Map(choices.map((choice) => [choice.value, choice])).values()].flatMap((choice) => {
    const name = spelt(choice.matches ?? choice.name);
    if (!name.includes(wanted) || name === "" || choice.value.length > LONGEST_VALUE) return [];
    return { choice, rank: name === wanted ? 0 : name.startsWith(wanted) ? 1 : 2 };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ choice }) => ({ value: choice.value, name: clipped(choice.name, LONGEST_VALUE) }));
}

/** A suggester that needs a game, and is silent without one. */
export function inGame(suggest: (game: Seen, by: Actor, typing: Typing) => readonly Suggestion[]): Suggester {
  return (typing) =>
    typing.table ? suggest(typing.table.game, actorOf(typing.table, typing.call.caller.user.id), typing) : [];
}

/** Completes the last name of a list with commas. */
export function listOf(suggest: Suggester): Suggester {
  return async (typing) => {
    const comma = typing.typed.lastIndexOf(",");
    if (comma < 0) return suggest(typing);
    const before = typing.typed.slice(0, comma + 1);
    const last = typing.typed.slice(comma + 1);
    const fresh = bestMatches(await suggest(typing), last).filter(
      ({ value }) => value !== "all" && !splitList(before).some((name) => fold(name) === fold(value)),
    );
    return fresh.map(({ value }) => ({
      name: `${before} ${value}`,
      value: `${before} ${value}`,
      matches: typing.typed,
    }));
  };
}

function firstOf<T>(things: readonly T[], ...preferences: ((thing: T) => boolean)[]): T[] {
  return preferences.reduceRight(
    (sorted, prefer) => sorted.toSorted((a, b) => Number(prefer(b)) - Number(prefer(a))),
    [...things],
  );
}

/** The model that a half-typed command is about. */
function subject(game: Seen, by: Actor, { other }: Typing): Model | undefined {
  const typed = other("character") ?? other("who") ?? other("attacker");
  if (typed) return candidates(game.models, splitList(typed)[0] ?? "")[0];
  const up = game.scene
    ? rulesOf(game)
        .up(game)
        .filter((model) => owns(by, ownerOf(game, model)))
    : [];
  return obvious(up) ?? up[0] ?? obvious(likelyModels(game, by)) ?? likelyModels(game, by)[0];
}

function controlled(game: Seen, by: Actor): Model[] {
  const up = game.scene ? rulesOf(game).up(game) : [];
  const own = (model: Model): boolean => owns(by, ownerOf(game, model));
  return firstOf(
    game.models.filter((model) => by.gm || own(model)),
    (model) => up.includes(model),
    own,
    (model) => model.vitality > 0,
  );
}

function groups(game: Seen): string[] {
  return ["all", ...game.models.flatMap((model) => groupName(model) ?? []), ...namesOf(game.teams)];
}

/** A GM often thinks of a hero by its player's name. */
function byEitherName(table: SeenTable, model: Model): Suggestion {
  const { name } = model;
  const player = seatNumbered(table, ownerOf(table.game, model))?.name;
  return player ? { name, value: name, matches: `${name} @${player}` } : name;
}

function targetNames(game: Seen, by: Actor, typing: Typing): string[] {
  const self = subject(game, by, typing);
  const others = game.models.filter(
    (model) => model !== self && (game.scene ? isInPlay(game, model) : model.vitality > 0),
  );
  return namesOf(
    firstOf(others, (model) => !self || (game.scene ? areFoes(game, model, self) : model.team !== self.team)),
  );
}

export const anyCharacter: Suggester = inGame((game, by) =>
  namesOf(firstOf(game.models, (model) => owns(by, ownerOf(game, model)))),
);
export const myCharacter: Suggester = inGame((game, by) => namesOf(controlled(game, by)));
export const myCharacters: Suggester = listOf(inGame((game, by) => [...namesOf(controlled(game, by)), "all"]));
/** The GM may name a batch. */
export const actingCharacters: Suggester = listOf(
  inGame((game, by) => [...(by.gm ? groups(game).slice(0, 2) : []), ...namesOf(controlled(game, by))]),
);
export const who: Suggester = listOf(({ table }) =>
  table ? ["players", ...groups(table.game), ...table.game.models.map((model) => byEitherName(table, model))] : [],
);
export const targets: Suggester = inGame(targetNames);
export const teams: Suggester = inGame((game, by) => namesOf(firstOf(game.teams, (team) => owns(by, team.owner))));
export const samples: Suggester = inGame((game) => namesOf(rulesOf(game).sheets.samples));
export const hardnesses: Suggester = inGame((game) => rulesOf(game).hardnesses);
export const weapons: Suggester = inGame((game, by, typing) =>
  rulesOf(game).weaponsOf(game, subject(game, by, typing) ?? null),
);

/** Where an option may be anything, what was typed is offered back rather than "no options match". */
export function orAsTyped(suggest: Suggester): Suggester {
  return async (typing) => {
    const known = bestMatches(await suggest(typing), typing.typed);
    return known.length > 0 ? known : [typing.typed.trim()];
  };
}

export const skills: Suggester = inGame((game, by, typing) => {
  const model = subject(game, by, typing);
  return (model ? [model] : game.models).flatMap((each) => rulesOf(game).skillsOf(each));
});

export const targetSkills: Suggester = inGame((game, _, typing) => {
  const [target] = candidates(game.models, typing.other("target") ?? "");
  return (target ? [target] : game.models).flatMap((each) => rulesOf(game).skillsOf(each));
});

export const places: Suggester = orAsTyped(
  inGame((game, by, typing) => {
    const others = targetNames(game, by, typing);
    const length = /^\d+/.exec(typing.typed.trim())?.[0];
    const ways =
      length && game.field
        ? ["north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"].map(
            (way) => `${length} ${way}`,
          )
        : [];
    return [
      ...ways,
      ...others,
      "nearest",
      "away",
      ...(coverCounts(game) ? ["cover"] : []),
      ...others.map((name) => `towards ${name}`),
    ].filter((place) => !/^[a-z]{1,2}\d+$/i.test(typing.typed.trim()) || fold(place) === fold(typing.typed));
  }),
);

export const maps: Suggester = orAsTyped(() => [
  ...readyMaps().map(({ name, field }) => ({
    name: `${name}: ${field.name}, ${field.width}×${field.height}`,
    value: name,
  })),
  { name: "none: say how far things are", value: "none" },
  "24x24",
  "36x36",
]);

/** Whole plans, and after a “then” or a “with”, what may follow. */
export const plans: Suggester = orAsTyped(
  inGame((game, by, typing) => {
    const self = subject(game, by, typing);
    const here = self && isInPlay(game, self) ? self : undefined;
    const attacks = ["weakest", "nearest", ...namesOf(here ? targetIdeas(game, here) : [])];
    const errands = here ? errandIdeas(game, here).flatMap((kind) => kind.map((step) => stepText(game, step))) : [];
    const others = ["hold", "keep away", ...errands];
    const steps = ["goal", ...attacks.map((target) => `attack ${target}`), ...others];
    const [, start, link] = /^(.* (then|with) )/i.exec(typing.typed) ?? [];
    if (!start) return [...steps, "auto", "none"];
    if (link?.toLowerCase() === "with")
      return rulesOf(game)
        .weaponsOf(game, self ?? null)
        .filter((weapon) => weapon !== "escape")
        .map((weapon) => start + weapon);
    const sofar = here && attempt(() => readCourse(game, here, start.replace(/,? then $/i, "")));
    const attacking = sofar && "steps" in sofar && sofar.steps.at(-1)?.kind === "attack";
    const rest = attacking ? [...attacks, "goal", ...others] : steps;
    return rest.map((next) => start + next);
  }),
);

export const scenarios: Suggester = () =>
  readyScenarios().map(({ id, about }) => ({ name: `${id}: ${about}`, value: id }));

export const sides = inGame((game) => [
  ...new Set(["none", "players", "cast", "default", ...(game.scene?.sides ?? []), ...namesOf(game.teams)]),
]);

/** The adventures that ship with the bot, each with its game. */
export const selfRunAdventures: Suggester = () =>
  readyAdventures().map((each) => ({ name: `${each.name} (${rulesOf(each).title})`, value: each.name }));

/** For a game's own map. */
export const surfaces: Suggester = async (typing) => [
  ...(await maps(typing)),
  { name: "tabletop: you have real figures, and the bot keeps count", value: "tabletop" },
];

export const lessons: Suggester = () =>
  readyLessons().map(({ id, name }) => ({ name: `${id.replace("-", " ")}: ${name}`, value: id }));
