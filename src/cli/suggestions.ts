import type { Suggestion } from "../practice/page/server.ts";

/** What the practice table offers to try first. */
export const SUGGESTIONS: readonly Suggestion[] = [
  {
    title: "Fight the bot",
    channel: "dm",
    steps: [{ seat: "p1", line: "/spar", note: "A SuperSystem battle. From here, the buttons are enough." }],
  },
  {
    title: "Search the catacombs",
    steps: [
      { seat: "gm", line: "/game start rules:pulp", note: "Whoever starts a game is its GM." },
      { seat: "p1", line: "/character sample name:Indiana Jack" },
      { seat: "p1", line: "/act doing:search the catacombs skill:Intuition" },
      { seat: "gm", line: "[Difficult]", note: "The dice roll as soon as the GM says how hard it is." },
      { seat: "gm", line: "/gm save who:all damage:1 reason:the roof falls in" },
    ],
  },
  {
    title: "A battle for two",
    channel: "side-table",
    steps: [
      { seat: "p1", line: "/game start rules:supersystem map:street" },
      { seat: "p1", line: "/character sample name:Wildman" },
      { seat: "p2", line: "/character sample name:Doc Shock" },
      { seat: "p2", line: "/scene start", note: "Switch to whichever seat is pinged." },
    ],
  },
  {
    title: "Just roll",
    steps: [
      { seat: "p1", line: "/roll pool:6D[1] vs 5D[2]" },
      { seat: "p1", line: "/help" },
    ],
  },
];
