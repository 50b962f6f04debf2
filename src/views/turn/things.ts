import type { Expectation } from "../../records/table.ts";
import { seededDice } from "../../rules/dice/dice.ts";
import { aimsOf, exitOf, isMissed, progressOf, sidesAfter } from "../../rules/play/goals/goals.ts";
import { kindOf } from "../../rules/play/goals/kinds.ts";
import { waysOutAtHand } from "../../rules/play/goals/ways-out.ts";
import { goalText, whoseText } from "../../rules/play/goals/words.ts";
import { legTo } from "../../rules/play/moving/legs.ts";
import { thingText } from "../../rules/play/things/editing.ts";
import { obviousUse, planHandling } from "../../rules/play/things/using.ts";
import { referee } from "../../rules/referee/referee.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import type { Model } from "../../rules/state/game.ts";
import { ownerOf } from "../../rules/state/lookup.ts";
import { alliesOf, cellOf, foesOf, foesTouching, sceneOf, sideOf } from "../../rules/state/pieces.ts";
import {
  carriedBy,
  isAt,
  isBroken,
  placeName,
  rangeToThing,
  samePlace,
  thingMeant,
  thingsOf,
  towardsPlace,
} from "../../rules/state/places.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import type { Place, SceneGoal, Thing, Use } from "../../rules/state/things.ts";
import { USES } from "../../rules/state/things.ts";
import { attempt, listed, Refusal } from "../../rules/text/refusal.ts";
import type { FinerMoves } from "../games/game-view.ts";
import { shortName } from "../games/offers.ts";
import { sideMark } from "../map/sides.ts";
import type { ThingMark } from "../map/things.ts";
import type { Control } from "../message/controls.ts";
import { capitalised, plain, subtext } from "../message/markdown.ts";
import type { Shortcut } from "../message/presses.ts";

/** Of a crowd that is up, so many models are looked at; and so many things get a button on the card. */
const [MODELS_WEIGHED, BUTTONS] = [8, 2];
/** The things that a panel offers a move to, or a card with no map names. */
const THINGS_LISTED = 6;

function lookOf(thing: Thing): ThingMark["look"] {
  switch (thing.kind) {
    case "door":
      return thing.open ? "open" : thing.locked ? "locked" : "shut";
    case "prize":
      return thing.carrier === null ? "prize" : "carried";
    case "prop":
      return thing.searched ? "spent" : "prop";
    case "zone":
      return "zone";
  }
}

export function thingMarks(game: Seen): ThingMark[] {
  const { scale } = rulesOf(game);
  return (game.scene?.things ?? []).map((thing) => ({
    name: thing.name,
    look: lookOf(thing),
    cells: thing.cells,
    about: thingText(game, scale, thing),
  }));
}

function scoreText(game: Seen, goal: SceneGoal, sides: readonly number[]): string {
  const remark = kindOf(goal).remark?.(game, goal);
  if (remark !== undefined) return remark && ` (${plain(remark)})`;
  const scores = sides.map((side) => ({ side, ...progressOf(game, goal, side) }));
  const [first, second] = scores;
  if (!first) return "";
  return second
    ? ` (${scores.map(({ side, has }) => `${sideMark(side)} ${has}`).join(" ")})`
    : ` (${first.has}/${first.needs})`;
}

/** Every goal and its score, in one line; and with no map to show them, the things in another. */
export function scenarioLines(game: Seen): string[] {
  const { round, scale } = rulesOf(game);
  const goals = sceneOf(game)
    .goals.filter((goal) => !isMissed(game, goal))
    .map((goal) => {
      // Until the scene begins, its sides are not settled.
      const sides = game.draft ? [] : sidesAfter(game, goal);
      const [only, other] = sides.map((side) => sceneOf(game).sides[side]);
      const whose = goal.whose === null ? "" : `${plain((!other && only) || (whoseText(game, goal) ?? ""))}: `;
      return `${whose}${plain(goalText(game, round, goal, 2))}${scoreText(game, goal, sides)}`;
    });
  const things = game.field
    ? []
    : thingsOf(game).map((thing) => `${plain(thing.name)} (${plain(thingText(game, scale, thing))})`);
  return [
    ...(goals.length > 0 ? [`🎯 ${goals.join(" · ")}`] : []),
    ...(things.length > 0 ? [subtext(listed(things, "and", THINGS_LISTED))] : []),
  ];
}

function uses(game: Seen, model: Model, expected: Expectation, wanted: readonly Use[]): Control[] {
  return thingsOf(game).flatMap((thing): Control[] => {
    const handling = attempt(() => planHandling(game, model, { thing: thing.id }));
    if (handling instanceof Refusal || !wanted.includes(handling.how)) return [];
    if (model.points < rulesOf(game).costOfUse(game, model, handling)) return [];
    const verb = thing.locked ? "Unlock" : capitalised(handling.how);
    return [
      {
        label: `${verb} ${thing.name}`,
        style: "good",
        press: { kind: "do", expected, shortcut: { kind: "handle", character: model.id, thing: thing.id } },
      },
    ];
  });
}

/** Tried with dice of its own, which tell nothing of the game's. */
function isAllowed(game: Seen, model: Model, shortcut: Shortcut): boolean {
  const owner = ownerOf(game, model);
  return referee(game, { owner, gm: owner === "gm" }, [shortcut], seededDice(1)).ok;
}

/** For a model that was put at its exit, or began there. */
function waysOut(game: Seen, model: Model, expected: Expectation, named: boolean): Control[] {
  return waysOutAtHand(game, model).flatMap((place): Control[] => {
    const shortcut = { kind: "move", character: model.id, to: towardsPlace(game, place) } as const;
    const label = `${named ? `${shortName(model)}: ` : ""}Leave by ${placeName(game, place)}`;
    return isAllowed(game, model, shortcut)
      ? [{ label, style: "good", press: { kind: "do", expected, shortcut } }]
      : [];
  });
}

/** The first place that a goal of its side wants a model to get to, or a shut door on the way there. */
function errandOf(game: Seen, model: Model): Place | undefined {
  const places = aimsOf(game, model).flatMap((aim) =>
    "place" in aim && aim.kind !== "guard" && aim.kind !== "clear" ? aim.place : [],
  );
  const [[first], cell] = [places, cellOf(game, model)];
  if (!first || places.some((place) => isAt(game, model, place))) return undefined;
  const door = game.field && cell && legTo(game, game.field, cell, first).door;
  return door ? { thing: door.id } : first;
}

/** For the card: what is in reach of whoever is up; or failing that, a move towards their goal that leaves no fight. */
export function thingButtons(game: Seen, up: readonly Model[], expected: Expectation): Control[] {
  const buttons = up
    .slice(0, MODELS_WEIGHED)
    .flatMap((model) =>
      uses(game, model, expected, ["take", "open", "search"]).map((control) =>
        up.length > 1 ? { ...control, label: `${shortName(model)}: ${control.label}` } : control,
      ),
    );
  buttons.unshift(...up.slice(0, MODELS_WEIGHED).flatMap((model) => waysOut(game, model, expected, up.length > 1)));
  const [model, another] = up;
  const place = buttons.length === 0 && model && !another && errandOf(game, model);
  if (!place || foesTouching(game, model).length > 0) return buttons.slice(0, BUTTONS);
  const shortcut = { kind: "move", character: model.id, to: towardsPlace(game, place) } as const;
  return isAllowed(game, model, shortcut)
    ? [{ label: `Head for ${placeName(game, place)}`, press: { kind: "do", expected, shortcut } }]
    : [];
}

/** A model's own panel, with all that it can do about things at the head of its menus. */
export function withThings(game: Seen, model: Model, expected: Expectation, finer: FinerMoves): FinerMoves {
  const { scale } = rulesOf(game);
  const offer = (label: string, shortcut: Shortcut): Control => ({ label, press: { kind: "do", expected, shortcut } });
  const character = model.id;
  const things = thingsOf(game).toSorted(
    (a, b) => rangeToThing(game, scale, model, a) - rangeToThing(game, scale, model, b),
  );
  const exits = sceneOf(game).goals.flatMap((goal) =>
    sidesAfter(game, goal).includes(sideOf(game, model)) ? (exitOf(goal) ?? []) : [],
  );
  const places = [
    ...exits.filter((place) => !("thing" in place) || thingMeant(game, place.thing)),
    ...things.filter((thing) => thing.kind === "zone" || obviousUse(model, thing)).map(({ id }) => ({ thing: id })),
  ].filter(
    (place, index, all) => !isAt(game, model, place) && all.findIndex((other) => samePlace(other, place)) === index,
  );
  const mobile = finer.moves.length > 0 || foesOf(game, model).length === 0;
  const trips = (mobile ? places.slice(0, THINGS_LISTED) : []).map((place) =>
    offer(`Head for ${placeName(game, place)}`, { kind: "move", character, to: towardsPlace(game, place) }),
  );
  const [prize] = carriedBy(game, model);
  const gifts = (prize ? alliesOf(game, model) : [])
    .filter(
      (ally) => !(attempt(() => planHandling(game, model, { thing: prize?.id ?? 0, to: ally.id })) instanceof Refusal),
    )
    .slice(0, 3)
    .map((ally) =>
      offer(`Hand ${prize?.name} to ${ally.name}`, { kind: "handle", character, thing: prize?.id ?? 0, to: ally.id }),
    );
  const blows = things
    .filter((thing) => thing.body && !isBroken(thing) && !thing.open && isAt(game, model, { thing: thing.id }))
    .slice(0, 3)
    .filter(({ id }) => isAllowed(game, model, { kind: "attack", character, target: id }))
    .map(({ id, name }) => offer(`Break ${name}`, { kind: "attack", character, target: id }));
  return {
    ...finer,
    attacks: [...blows, ...finer.attacks],
    moves: [
      ...waysOut(game, model, expected, false),
      ...uses(game, model, expected, USES).slice(0, THINGS_LISTED),
      ...gifts,
      ...trips,
      ...finer.moves,
    ],
  };
}
