import type { Cell } from "../../battlefield/cells.ts";
import { type ActionPool, canBeTried, type Rank } from "../../dice/action-roll.ts";
import { ownerOf } from "../../state/lookup.ts";
import type { Blow, Option } from "../../state/options.ts";
import { rangeToThing } from "../../state/places.ts";
import { bestBlasts, blastsOn, weigh, worthOfGain } from "../../tactics/blasts.ts";
import { breakables } from "../../tactics/handling.ts";
import { type Outlook, WORTH } from "../../tactics/outlook.ts";
import { named } from "../../text/names.ts";
import { oddsAgainst } from "../forecast.ts";
import { impactAt, impactOn, modelsCaught } from "../gear/blasts.ts";
import { weaponUsesLeft } from "../gear/uses.ts";
import type { Weapon } from "../gear/weapons.ts";
import { aimShot, bestShot, readyWeapons, type Shot, withinReach } from "../shots.ts";
import { offersLuck } from "../skill-rolls.ts";
import { CENTIMETRES, type PulpGame, type PulpModel } from "../state.ts";

export type PulpOutlook = Outlook<PulpGame>;

/** What each rank's life counts for. */
const MENACE: Record<Rank, number> = { hero: 3, sidekick: 2, extra: 1 };

/** A blast is kept for a crowd. On only one of the foes that are being weighed, it counts for less than any shot. */
const LONE_BLAST = 0.00001;

/** The plain weapon that was asked for. One that is used up gives way to the rest. */
export function weaponWanted(game: PulpGame, model: PulpModel, name: string | null | undefined): string | null {
  const weapon = name ? named(readyWeapons(game, model), name) : undefined;
  return weapon && !weapon.blast ? weapon.name : null;
}

export function isPossible(shot: Shot): shot is Shot & { pool: ActionPool } {
  return shot.pool !== null && canBeTried(shot.pool);
}

function blowOf({ game, model }: PulpOutlook, { weapon, range, cover, pool }: Shot): Blow {
  const manner = weapon.blast ? "special" : range === 0 ? "close" : "ranged";
  return {
    name: weapon.name,
    manner,
    wounds: true,
    pool,
    chance: null,
    range: range || null,
    cover,
    caught: [],
    usesLeft: weaponUsesLeft(game, model, weapon),
  };
}

/** A shot or a blast, weighed over everyone whom it catches. */
function attackOption(outlook: PulpOutlook, shot: Shot, foe: PulpModel, caught: PulpModel[], at?: Cell): Option[] {
  const { game, model } = outlook;
  if (!isPossible(shot) || !caught.includes(foe)) return [];
  const { weapon, pool } = shot;
  const { gain, risk } = weigh(outlook, caught, (other) => {
    const { meanLossCapped, putOut } = oddsAgainst(other, weapon, pool);
    return MENACE[other.sheet.rank] * (meanLossCapped / other.vitality + putOut / 2 + 0.001);
  });
  const luck = pool.luck > 0;
  const chance = foe.masked ? null : oddsAgainst(foe, weapon, pool).wounds;
  return [
    {
      kind: weapon.blast ? "blast" : "attack",
      intent: { kind: "attack", character: model.id, target: foe.id, with: weapon.name, luck, ...(at && { at }) },
      cost: 1,
      risk: risk ?? (luck && !offersLuck(game, model, null) ? { kind: "luck" } : null),
      worth: worthOfGain(
        weapon.blast && outlook.foes.filter((each) => caught.includes(each)).length < 2 ? LONE_BLAST * gain : gain,
      ),
      target: foe,
      blow: { ...blowOf(outlook, shot), chance, caught: caught.filter((other) => other !== foe) },
    },
  ];
}

function smashes(outlook: PulpOutlook, weapon: string | null): Option[] {
  const { game, model } = outlook;
  return breakables(outlook).flatMap((thing): Option[] => {
    const target = { thing: thing.id };
    const shot = bestShot(game, model, rangeToThing(game, CENTIMETRES, model, thing), false, { weapon, luck: false });
    const intent = { kind: "attack", character: model.id, target: thing.id, with: shot.weapon.name } as const;
    return isPossible(shot)
      ? [{ kind: "attack", intent, cost: 1, risk: null, worth: WORTH.idle, target, blow: blowOf(outlook, shot) }]
      : [];
  });
}

/** With its best weapon against each foe; and with Luck too, if it has some that its orders do not risk. */
export function attacks(outlook: PulpOutlook): Option[] {
  const { game, model, foes } = outlook;
  const weapon = weaponWanted(game, model, outlook.with);
  const usual = offersLuck(game, model, null);
  const gambles = !usual && model.luck > 0 && typeof ownerOf(game, model) === "number";
  const shots = withinReach(game, model, foes, { weapon }).flatMap((foe) =>
    (gambles ? [false, true] : [usual]).flatMap((luck) => {
      const shot = aimShot(game, model, foe, { weapon, luck });
      return luck === usual || shot.pool?.luck ? attackOption(outlook, shot, foe, [foe]) : [];
    }),
  );
  return [...shots, ...smashes(outlook, weapon)];
}

export function blasts(outlook: PulpOutlook): Option[] {
  const { game, model, foes } = outlook;
  const ready = readyWeapons(game, model);
  const wanted = outlook.with ? named(ready, outlook.with) : undefined;
  const luck = offersLuck(game, model, null);
  const blastsWith = (weapon: Weapon): Option[] =>
    withinReach(game, model, foes, { weapon: weapon.name, cover: false }).flatMap((foe) =>
      blastsOn(outlook, foe, Math.max(1, Math.floor((weapon.blast ?? 0) / CENTIMETRES.perCell)), (at) => {
        const impact = at && game.field ? impactAt(game, game.field, model, at) : impactOn(game, model, foe);
        const shot = bestShot(game, model, impact.range, false, { weapon: weapon.name, luck });
        return attackOption(outlook, shot, foe, modelsCaught(game, weapon, impact), at);
      }),
    );
  return bestBlasts(outlook, (wanted ? [wanted] : ready).filter(({ blast }) => blast).flatMap(blastsWith));
}
