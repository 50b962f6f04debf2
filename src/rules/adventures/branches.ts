import { readThen, readWhen } from "../play/events/words.ts";
import { readItem, sameItem } from "../roster-files/items.ts";
import type { Deed } from "../state/deeds.ts";
import type { Game } from "../state/game.ts";
import { fold, named } from "../text/names.ts";
import { attempt, quoted, Refusal } from "../text/refusal.ts";
import type { Adventure, AdventureScene } from "./format.ts";

/** What is wrong with an adventure, and where in its file. */
export interface AdventureFault {
  path: PropertyKey[];
  cause: string;
}

/** The scene that the game has reached. */
export function sceneReached({ bookmark }: Game, adventure: Adventure): AdventureScene | undefined {
  if (bookmark?.name !== adventure.name) return undefined;
  const numbered = adventure.scenes[bookmark.scene - 1];
  return [numbered, ...adventure.scenes].find((scene) => scene && scene.name === bookmark.title) ?? numbered;
}

/** Those of a scene's deeds that can be read, each with its place. */
export function deedsIn({ events = [], handouts }: AdventureScene): { deed: Deed; path: PropertyKey[] }[] {
  return events.flatMap((event, index) =>
    event.then.flatMap((words, at) => {
      const deed = attempt(() => readThen(words, { handouts }));
      return deed instanceof Refusal ? [] : { deed, path: ["events", index, "then", at] };
    }),
  );
}

export function outcomesOf({ next }: AdventureScene): { win?: string | undefined; loss?: string | undefined } {
  return typeof next === "string" ? { win: next, loss: next } : (next ?? {});
}

/** Every scene that this one names, and where it does so. */
export function linksOf(scene: AdventureScene): { to: string; path: PropertyKey[] }[] {
  const links = [
    ...Object.entries(outcomesOf(scene)).map(([key, to]) => ({
      to,
      path: ["next", ...(scene.next === to ? [] : [key])],
    })),
    ...(scene.choices ?? []).map(({ next }, index) => ({ to: next, path: ["choices", index, "next"] })),
    ...scene.goals.map(({ next }, index) => ({ to: next, path: ["goals", index, "next"] })),
    ...deedsIn(scene).map(({ deed, path }) => ({ to: deed.kind === "finish-scene" && deed.next, path })),
  ];
  return links.flatMap(({ to, path }) => (to ? { to, path } : []));
}

/**
 * What follows a scene: wherever a goal or an event has sent the party; or else what its `next` says, what the party has
 * chosen, or the scene after it in the file. Undefined when the adventure is over.
 */
export function sceneAfter(
  { scenes }: Adventure,
  scene: AdventureScene,
  { lost, next, choice }: { lost?: true | undefined; next?: string | undefined; choice?: string | undefined },
): AdventureScene | undefined {
  if (scene.ending) return undefined;
  const { win, loss } = outcomesOf(scene);
  const { choices = [] } = scene;
  const chosen = choices.find(({ label }) => label === choice)?.next;
  const names = [next, lost && loss, chosen, win, choices.find(({ needs }) => !needs)?.next];
  // A scene may have been given a new title since the goal or the event that names it was set.
  return names.map((name) => name && named(scenes, name)).find(Boolean) || scenes[scenes.indexOf(scene) + 1];
}

/** The scenes from which some way leads to this one. */
export function scenesBefore(adventure: Adventure, scene: AdventureScene): AdventureScene[] {
  const leadsTo = (from: AdventureScene, to: AdventureScene): boolean =>
    [{}, { lost: true } as const, ...linksOf(from).map((link) => ({ next: link.to }))].some(
      (how) => sceneAfter(adventure, from, how) === to,
    );
  const found = new Set([scene]);
  for (const later of found) for (const each of adventure.scenes) if (leadsTo(each, later)) found.add(each);
  return [...found].slice(1);
}

/** A scene whose links to the scene that `was` so called lead to it by its new `name`. */
export function relinked(scene: AdventureScene, was: string, name: string): AdventureScene {
  const same = <Text extends string | undefined>(to: Text): Text | string => (to && fold(to) === fold(was) ? name : to);
  const { next, choices, goals, events } = scene;
  const deed = (words: string): string =>
    fold(words).replace(/\.$/, "") === fold(`go to ${was}`) ? `go to ${name}` : words;
  return {
    ...scene,
    next: typeof next === "object" ? { win: same(next.win), loss: same(next.loss) } : same(next),
    choices: choices?.map((choice) => ({ ...choice, next: same(choice.next) })),
    goals: goals.map((goal) => ({ ...goal, next: same(goal.next) })),
    events: events?.map(({ when, then }) => ({ when, then: then.map(deed) })),
  };
}

/** Nothing follows it, however it goes. */
export function isLast(adventure: Adventure, scene: AdventureScene): boolean {
  return Boolean(scene.ending) || (scene === adventure.scenes.at(-1) && linksOf(scene).length === 0);
}

/** Whether the adventure has an item, a prize, a clue or a handout of that name to give. */
export function canGive({ scenes }: Adventure, name: string): boolean {
  const given = scenes.flatMap((scene) => [
    ...scene.things.flatMap((thing) => (thing.kind === "prize" || thing.reveals ? thing.name : [])),
    ...scene.cast.flatMap((part) => (part.reveals ? part.name : [])),
    ...(scene.handouts ?? []).map(({ title }) => title),
    ...deedsIn(scene).flatMap(({ deed }) =>
      deed.kind === "give-note"
        ? deed.title
        : deed.kind === "grant"
          ? deed.item.split(",").flatMap((each) => {
              const item = attempt(() => readItem(each.trim()));
              return item instanceof Refusal ? [] : item.name;
            })
          : [],
    ),
  ]);
  return given.some((each) => sameItem(each, name));
}

/** The items and notes that a scene asks whether the party has. */
function needsOf({ choices = [], events = [] }: AdventureScene): { name: string | undefined; path: PropertyKey[] }[] {
  return [
    ...choices.map(({ needs }, index) => ({ name: needs, path: ["choices", index, "needs"] })),
    ...events.flatMap((event, index) => {
      const when = attempt(() => readWhen(event.when));
      if (when instanceof Refusal) return [];
      return { name: when.kind === "has" ? when.name : when.needs?.name, path: ["events", index, "when"] };
    }),
  ];
}

/** The first thing that a scene names, and that the adventure does not have. */
export function faultInLinks(adventure: Adventure, scene: AdventureScene): AdventureFault | undefined {
  const links = linksOf(scene);
  const astray = links.find(({ to }) => !named(adventure.scenes, to));
  if (astray)
    return { path: astray.path, cause: `There is no scene called ${quoted(astray.to)}. Give the whole name of one.` };
  if (scene.ending && (scene.map || links.length > 0))
    return {
      path: ["ending"],
      cause: "An ending is only story, and nothing follows it. Take out its map, next and choices.",
    };
  const { choices = [] } = scene;
  const twin = choices.findIndex(({ label }, index) => choices.findIndex((other) => other.label === label) < index);
  if (twin >= 0) return { path: ["choices", twin], cause: "That label is given twice. Choose another." };
  if (choices.length > 0 && choices.every(({ needs }) => needs) && !outcomesOf(scene).win)
    return {
      path: ["choices"],
      cause:
        "Every choice needs something, so a party may be left with none. Add one that does not, or give the scene a next.",
    };
  const lacking = needsOf(scene).find(({ name }) => name && !canGive(adventure, name));
  return (
    lacking && {
      path: lacking.path,
      cause: `Nothing in the adventure gives an item or a note called ${quoted(lacking.name ?? "")}. Name a prize, a handout, a gift, or what reveals a clue.`,
    }
  );
}
