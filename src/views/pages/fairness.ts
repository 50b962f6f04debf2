import type { SeenTable } from "../../records/table.ts";
import { hashOf } from "../../records/table.ts";
import { admitsGm } from "../../table/core/without-gm.ts";
import { capitalised, counted, displayNames, subtext } from "../message/markdown.ts";
import { type Listing, type Passage, passagesOf } from "../message/paging.ts";

/** With fewer than five of each face expected, Pearson's test is not to be trusted. */
const FEWEST_DICE = 30;

/** Chi-squared with five degrees of freedom, as fair dice pass it one time in so many. */
const RARITIES = [
  { past: 20.515, words: "Very uneven: fair dice stray this far less than 1 time in 1,000." },
  { past: 15.086, words: "Uneven: fair dice stray this far less than 1 time in 100." },
  { past: 11.07, words: "A little uneven: fair dice stray this far less than 1 time in 20." },
];

function tallyPassage(name: string, counts: readonly number[]): Passage {
  const dice = counts.reduce((sum, count) => sum + count, 0);
  const expected = dice / 6;
  const strayed = counts.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0);
  const average = counts.reduce((sum, count, index) => sum + count * (index + 1), 0) / dice;
  const verdict =
    dice < FEWEST_DICE
      ? "Too few dice to say anything."
      : (RARITIES.find(({ past }) => strayed > past)?.words ?? "Well within what fair dice do.");
  return {
    lines: [
      `${capitalised(name)}: ${counted(dice, "die", "dice")}, averaging ${average.toFixed(2)} (3.50 expected)`,
      counts.map((count, index) => `**${index + 1}**×${count}`).join(" · "),
      subtext(`Expected: ${Number(expected.toFixed(1))} of each. ${verdict}`),
    ],
  };
}

export function diceListing(table: SeenTable): Listing {
  const { ledger, status, secret, rolls } = table;
  const who = displayNames(table);
  const seal =
    status === "ended"
      ? ["The game has ended, so its secret has been revealed."]
      : [
          `The seal on the secret in use, which has made ${counted(rolls - ledger.secretFrom, "roll")}:`,
          `\`${hashOf(secret)}\``,
          admitsGm(table)
            ? "The GM reveals that secret, and seals a new one, with `/game dice retire:true`."
            : "That secret is revealed when `/game end` closes the game.",
        ];
  const about = [
    ...seal,
    "Anyone can make a revealed secret's rolls again, with `/game export` and `cliffhanger verify`.",
    subtext("That shows that no face was changed. Whoever hosts the bot can read the secret, and so foresee rolls."),
    "",
  ];
  const tallies = ledger.faces.map(({ owner, counts }) =>
    tallyPassage(owner === "gm" && !admitsGm(table) ? "the scenery" : who(owner), counts),
  );
  const closing =
    tallies.length > 0
      ? subtext(
          "Every public d6 rolled here counts, undone ones too. Look often enough, and some tally will be uneven.",
        )
      : "No d6 has been rolled here yet.";
  return { title: "The dice", passages: [...passagesOf(about), ...tallies, ...passagesOf([closing])] };
}
