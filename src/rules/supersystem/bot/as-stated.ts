import { inCover } from "../../play/moving/cover.ts";
import { UNSTATED_RANGE } from "../../play/plans.ts";
import type { Intent } from "../../state/intents.ts";
import { sceneOf, statedFrom } from "../../state/pieces.ts";
import { coverDice, SHORT_RANGE } from "../attack-pools.ts";
import { ACTION_COST, isHeld, type SuperGame, type SuperModel } from "../state.ts";
import type { Option } from "./powers.ts";
import { bestAttackOn, bestHealing, hiding, struggling } from "./powers.ts";
import { IN_CONTACT, shoots } from "./worth.ts";

const MOST_CANDIDATES = 4;
const MOST_TARGETS = 8;

/** A model that cannot shoot is taken to have been closing in since the first round. */
function assumedRange({ sheet }: SuperModel, round: number): number {
  return shoots(sheet) ? UNSTATED_RANGE : Math.max(1, UNSTATED_RANGE - sheet.ap * (round - 1));
}

function optionsFor(game: SuperGame, model: SuperModel, sides: ReadonlyMap<number, number>): Option[] {
  const { round, turn } = sceneOf(game);
  const character = model.id;
  const ranges = statedFrom(game, model);
  const rangeTo = (foe: SuperModel): number => ranges.get(foe.id) ?? assumedRange(model, round);
  const foes = game.models
    .filter((other) => other.vitality > 0 && sides.has(other.id) && sides.get(other.id) !== sides.get(character))
    .sort((a, b) => rangeTo(a) - rangeTo(b) || a.vitality - b.vitality)
    .slice(0, MOST_TARGETS);
  const engaged = foes.some((foe) => rangeTo(foe) === 0);
  const mobile = !engaged && !turn.spent && !isHeld(game, model);

  return foes.flatMap((foe) => {
    const options: Option[] = [];
    const range = rangeTo(foe);
    const stated = ranges.has(foe.id);
    const attack = { kind: "attack", character, target: foe.id, range: stated ? null : String(range) } as const;
    const situation = { range, engaged, allies: 0, cover: coverDice(game, inCover(game, foe)) };
    const blow = model.points >= ACTION_COST && bestAttackOn(game, model, foe, situation);
    if (blow) options.push({ intent: { ...attack, with: blow.with }, value: blow.value });
    if (!mobile) return options;

    const close = bestAttackOn(game, model, foe, IN_CONTACT);
    const stride = model.points - ACTION_COST;
    if (close && range <= stride) {
      options.push({ intent: { ...attack, with: close.with, approach: true }, value: close.value });
    }

    // Closing in is worth less than any attack, and a shooter stops at short range.
    const advance = stated ? `towards model ${foe.name}` : `${Math.min(model.points, range)} in`;
    if (!blow || !shoots(model.sheet) || range > SHORT_RANGE || stride < 0) {
      options.push({ intent: { kind: "move", character, to: advance }, value: -range });
    }
    return options;
  });
}

/** With no map the bot goes by contacts and stated ranges. It never breaks off a fight, having nowhere to run to. */
export function moveAsStated(game: SuperGame, up: readonly SuperModel[]): Intent {
  const { turn, pieces } = sceneOf(game);
  const sides = new Map(pieces.filter((piece) => !piece.left).map((piece) => [piece.model, piece.side]));
  const candidates = turn.attacked ? [] : up.slice(0, MOST_CANDIDATES);
  const [best] = candidates
    .flatMap((model) => [...optionsFor(game, model, sides), bestHealing(game, model) ?? []].flat())
    .sort((a, b) => b.value - a.value);
  const [first] = up;
  return (
    best?.intent ??
    (first && (struggling(game, first) ?? hiding(game, first))) ?? { kind: "done", character: first?.id }
  );
}
