import type { Expectation } from "../../records/table.ts";
import { cellName } from "../../rules/battlefield/cells.ts";
import { rulesOf } from "../../rules/referee/registry.ts";
import { isModel } from "../../rules/state/destinations.ts";
import type { Model } from "../../rules/state/game.ts";
import type { Option } from "../../rules/state/options.ts";
import { canSee } from "../../rules/state/pieces.ts";
import type { Seen } from "../../rules/state/secrets.ts";
import { isPressing, likelyOptions } from "../../rules/tactics/options.ts";
import { bestFirst, scoutFor, WORTH } from "../../rules/tactics/outlook.ts";
import { viewOf } from "../games/registry.ts";
import type { Control } from "../message/controls.ts";
import { plain, subtext } from "../message/markdown.ts";
import { formButton, moveButton, shortName } from "./buttons.ts";
import { assumedText, controlFor, wordsOf } from "./option-words.ts";

/** What everyone sees of a turn: a line or two, and buttons of which none is costly, since a double tap can land on any. */
interface TurnCard {
  lines: string[];
  controls: Control[];
}

/** An option, and whose it is. */
type Offer = Option & { model: Model };

/** Of those who are up, so many are weighed. So many get a move of their own on the card, and so many things a button. */
const [MODELS_WEIGHED, MODELS_OFFERED, THINGS_OFFERED] = [4, 2, 2];

function isBatch({ intent }: Option): boolean {
  return "all" in intent;
}

/** The head of each model's list, the best first. In a cast that acts as a batch, all but the first only use things. */
function offersOf(game: Seen, models: readonly Model[]): Offer[] {
  const scout = scoutFor(game);
  const offers: Offer[] = [];
  for (const model of models.slice(0, MODELS_WEIGHED)) {
    if (model.masked) continue;
    const [rules, batched] = [rulesOf(game), offers.some(isBatch)];
    const options = batched
      ? rules.options(game, model, { kinds: ["use"], scout })
      : likelyOptions(rules, game, model, { scout });
    offers.push(...options.filter(({ worth }) => worth >= WORTH.done).map((option) => ({ ...option, model })));
  }
  return offers.sort(bestFirst);
}

/** An attack that a whole turn can be spent on. */
function isPlainAttack({ kind, intent, blow }: Option): boolean {
  return intent.kind === "attack" && blow !== undefined && ["attack", "charge", "blast"].includes(kind);
}

/** It takes a range for granted. */
function isGuess({ intent }: Option): boolean {
  return "assume" in intent && Boolean(intent.assume);
}

/** What must be said of the first button. */
function caveat(game: Seen, { kind, intent, target, walk, model }: Offer): string[] {
  const rules = rulesOf(game);
  if ("assume" in intent && isModel(target)) {
    const where = `${plain(target.name)} to be ${assumedText(game, intent.assume)}`;
    return [subtext(`No range has been stated, so the first button takes ${where}.`)];
  }
  if (!isModel(target) || canSee(game, model, target)) return [];
  const wall = `🧱 A wall hides ${plain(target.name)}`;
  if (kind === "vantage" && walk?.cell) return [`${wall}. ${cellName(walk.cell)} has a shot.`];
  const { shoots, spare } = rules.footing(game, model);
  return kind === "advance" && "character" in intent && shoots && spare > 0
    ? [`${wall}, and no spot nearby has a shot this turn.`]
    : [];
}

function moreButton({ gameId }: Expectation, model: Model | undefined): Control {
  return { label: "More…", press: { kind: "more", gameId, model: model?.id ?? null } };
}

function leading(controls: readonly Control[]): Control[] {
  return controls.map((control, index) => (index === 0 ? { ...control, style: "main" } : control));
}

/** For a side that has yet to pick a model: a move for each that can do something now, and then the rest by name. */
function picks(game: Seen, up: readonly Model[], expected: Expectation): TurnCard {
  const view = viewOf(game);
  const pressing = offersOf(game, up).filter(isPressing);
  const best = pressing
    .filter((offer) => pressing.find(({ model }) => model === offer.model) === offer)
    .slice(0, MODELS_OFFERED);
  const moves = best.map((offer): Control => {
    const control = controlFor(game, offer, expected, true);
    const whole = isPlainAttack(offer) && view.wholeTurn(offer, offer.model, expected);
    return { ...control, ...(whole && { press: whole }), label: `${shortName(offer.model)}: ${control.label}` };
  });
  const others = up
    .filter((model) => !best.some((offer) => offer.model === model))
    .map(
      (model): Control => ({
        label: shortName(model),
        press: { kind: "do", expected, shortcut: { kind: "activate", character: model.id } },
      }),
    );
  return {
    lines: [...view.turnLines(game, []), ...best.slice(0, 1).flatMap((offer) => caveat(game, offer))],
    controls: [
      ...leading([...moves, ...others].slice(0, moves.length > 0 ? MODELS_OFFERED : MODELS_WEIGHED)),
      moreButton(expected, undefined),
    ],
  };
}

/** While there is anything better to do, the button that ends the turn comes after the two that may leave it open. */
export function turnCard(game: Seen, up: readonly Model[], expected: Expectation): TurnCard {
  const [view, rules] = [viewOf(game), rulesOf(game)];
  const { active } = view.marks(game);
  const [first] = active;
  if (!first) return picks(game, up, expected);
  const [headline = "", ...warnings] = view.turnLines(game, active);
  const offers = offersOf(game, active);
  const ending = offers.find((offer) => offer.kind === "done" && isBatch(offer));
  const done = ending ? controlFor(game, ending, expected) : doneButton(game, first, expected);
  // What a private sheet can do is not known to the card, so its GM is sent to the panel that knows.
  if (first.masked) return { lines: [headline], controls: leading([moreButton(expected, first), done]) };

  const named = (model: Model, control: Control): Control =>
    active.length > 1 ? { ...control, label: `${shortName(model)}: ${control.label}` } : control;
  const button = (offer: Offer): Control => {
    const control = controlFor(game, offer, expected, true);
    return isBatch(offer) ? control : named(offer.model, control);
  };
  const [best, ...rest] = offers.filter(({ kind }) => kind !== "done");
  const model = best?.model ?? first;
  const others = best ? rest.filter((offer) => offer.kind !== best.kind && isBatch(offer) === isBatch(best)) : [];
  const second = others.find(({ kind }) => kind === "escape") ?? others.find(isPressing);
  const movers = ending ? [] : [...new Set([model, ...active])].filter((each) => rules.footing(game, each).left > 0);
  const [move, otherMove] = movers
    .slice(0, MODELS_OFFERED)
    .map((each) => named(each, moveButton(game, each, expected)));
  const likely = (offer: Offer): (Control | false | undefined)[] => {
    if (isGuess(offer) && !isBatch(offer)) return [button(offer), formButton("Attack…", "attack", model, expected)];
    if (!isPlainAttack(offer)) return [button(offer), second ? button(second) : move];
    const whole = view.wholeTurn(offer, model, expected);
    const { verb, alone = verb, whom = "" } = wordsOf(game, offer, true);
    // The button before it names the target, and a squad's labels are long already.
    const once = active.length > 1 ? named(model, { ...button(offer), label: "Attack" }) : button(offer);
    const other = second && (!whole || second.kind === "escape") && button(second);
    return whole
      ? [{ label: view.wholeTurnLabel({ name: alone, whom }), press: whole }, other || once]
      : [button(offer), other];
  };
  const act = view.actsOnCard && !(ending && second) && formButton("Act…", "act", model, expected);
  const controls = (best ? [...likely(best), act, done] : act ? [move, otherMove, act, done] : [done, move]).filter(
    (control) => typeof control === "object",
  );
  const things = offers.filter((offer) =>
    offer.kind === "board"
      ? offer !== best
      : offer.handling && ![best, second].some((shown) => shown?.handling?.thing === offer.handling?.thing),
  );
  const said = best ? caveat(game, best) : [];
  return {
    lines: [headline, ...(said.length > 0 ? said : warnings)],
    controls: [
      ...leading(controls),
      moreButton(expected, model),
      ...things.slice(0, THINGS_OFFERED).map((offer): Control => ({ ...button(offer), style: "good" })),
    ],
  };
}

function doneButton(game: Seen, model: Model, expected: Expectation): Control {
  return { label: viewOf(game).done, press: { kind: "do", expected, shortcut: { kind: "done", character: model.id } } };
}
