import type { Game, Model } from "../../state/game.ts";
import { groupName, ownerOf } from "../../state/lookup.ts";
import { partyHas } from "../../state/party.ts";
import type { SceneEvent, Trigger } from "../../state/scene-events.ts";
import type { Thing } from "../../state/things.ts";
import { fold } from "../../text/names.ts";

export function goesBy(model: Model, name: string): boolean {
  return [model.name, groupName(model) ?? model.name].map(fold).includes(fold(name));
}

export function isHero(game: Game, model: Model): boolean {
  return typeof ownerOf(game, model) === "number";
}

export function waiting(game: Game): SceneEvent[] {
  const allows = ({ needs }: Trigger): boolean => !needs || partyHas(game, needs.name) === needs.has;
  return game.events?.filter(({ fired, when }) => !fired && allows(when)) ?? [];
}

/** Notes that a hero has just done this to a thing, or to one of the cast. What the cast does sets nothing off. */
export function setOff(game: Game, hero: Model, kind: Trigger["kind"], target: Thing | Model): void {
  if (!game.events || !isHero(game, hero)) return;
  const isIt = (name = ""): boolean => ("sheet" in target ? goesBy(target, name) : fold(target.name) === fold(name));
  for (const event of waiting(game)) if (event.when.kind === kind && isIt(event.when.name)) event.by ??= hero.id;
}

export function setOffUse(game: Game, hero: Model, thing: Thing): void {
  for (const kind of ["used", "succeeds"] as const) setOff(game, hero, kind, thing);
}
