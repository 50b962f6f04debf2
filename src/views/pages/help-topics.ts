import { AWAY_DAYS, SILENCE_DAYS } from "../../records/challenge.ts";
import { LEAGUE_LIMITS } from "../../rules/collections/league-table.ts";
import { CONDITIONS } from "../../rules/play/conditions.ts";
import { CONDITION_NAMES } from "../../rules/state/conditions.ts";
import { exampleOf, saidText, WORD_KEYS, WORDS } from "../../rules/supersystem/powers/vocabulary.ts";
import type { Row } from "../message/reply.ts";

export interface Topic {
  /** What `/help topic:` takes for it. */
  name: string;
  title: string;
  /** What else people might call it. */
  words?: string;
  lines: string[];
  rows?: Row[];
}

const OURS = "-# These rules are ours, and are in neither book.";

/** How to use the bot. */
export const PLAYING: readonly Topic[] = [
  {
    name: "player",
    title: "Joining someone's game",
    words: "join start begin first steps newcomer recap missed talk speak roleplay in character",
    lines: [
      "1. `/character sample` takes a ready-made character. `/character create` makes your own.",
      "2. Between scenes, `/act` says what you try, and `/say` speaks in character.",
      "3. In a scene you are pinged when it is your turn. The card's buttons play it.",
      "4. If you lose the thread, `/game recap` says what you missed, and `/turn` brings the buttons back.",
      "A refusal is private, and costs nothing.",
    ],
  },
  {
    name: "card",
    title: "Your turn, and how to win",
    words: "whose turn end finish buttons victory objective",
    lines: [
      "The last message is the **card**. It says who is up, and `/turn` posts it again.",
      "Its first button is a good move. **More…** has all the others, and `/done` ends your turn.",
      "The 🎯 line says how each side can win. To **fell** a model is to put it out. The last side standing wins too.",
    ],
  },
  {
    name: "glossary",
    title: "The words that the bot uses",
    words: "glossary vocabulary meaning model side cast party battle scene",
    lines: [
      "A **character** is anyone with a sheet. In a scene it is called a **model**.",
      "A **team** is one player's characters. A **side** is the teams that win or lose together.",
      "The **cast** is every character that no player owns. The **party** is the players' side in an adventure.",
      "A **squad** is Pulp Action models that share their action points.",
      "A **scene** is one stretch of play in one place. A **battle** is a scene between sides, with a result.",
      "In a **round**, every model has one **turn**.",
      "A **plan** plays your turns for you. Standing **orders** answer questions for you.",
      "A 🎯 **goal** wins a scene. SuperSystem's dice also score goals: that is its book's word for successes.",
    ],
  },
  {
    name: "rolls",
    title: "What /roll reads",
    words: "dice notation pool d20 secret odds chance",
    lines: [
      "`5D[2]` five dice with two re-rolls",
      "`6D[1]+2D` dice added or taken away",
      "`5D tn 3` against a target number",
      "`6D[1] vs 5D[2]` opposed",
      "`strike`, `dge+2`, `intuition` from your sheet",
      "`5D # leap the gap` with a label",
      "`4` a Pulp Action level, in that game or with `rank`",
      "`d20`, `2d10+3` any other dice, added up",
      "A `/roll` never spends points or Luck. `/odds roll` gives the exact chances.",
    ],
  },
  {
    name: "sheets",
    title: "Characters and their sheets",
    words: "stats create build character hero sheet edit portrait sample abbreviations stk str dge tou mnd res sen",
    lines: [
      "`/character sample` takes a ready-made character. `/character create` takes a name and stats, such as these.",
      "**Pulp Action:** `agility 3, weapons 2, luck 2, carries pistol`",
      "**SuperSystem:** `Stk 8[1] Str 4 Dge 7[1] Tou 4 Mnd 2 Res 3 Sen 2 AP 10 Vitality 7 Weapon +4D[1]`",
      "Those are the dice for Strike, Strength, Dodge, Toughness, Mind, Resolve and Sense. `[1]` is one re-roll. AP are action points, and Vitality is health. Powers, such as that weapon, come last.",
      "`/character edit` changes only the stats that you give. `/character show` reads the sheet.",
      "Where there is no game, a character goes into your own collection, which follows you to every server.",
    ],
  },
  {
    name: "rosters",
    title: "Teams and rosters",
    words: "roster collection save keep copy import export download upload spreadsheet csv file history record",
    lines: [
      "Your first character makes your team. A game keeps its teams until it is deleted.",
      "`/team save` puts your team into your own collection. `/team copy` brings one into a game.",
      "`/team export` writes a roster file, as text, CSV or JSON. `/team import` reads one.",
      "`/team list` shows every team, and `/team history` shows a team's record.",
    ],
  },
  {
    name: "plans",
    title: "Plans",
    words: "automatic auto autoplay faster wake",
    lines: [
      "A plan plays your turns, round after round, and is secret until it is played. Press **Plan…** on any card, or use `/orders plan:`.",
      "- `goal` plays to win the scene",
      "- `attack Zoya`, `attack nearest`, `attack weakest`",
      "- `go M12`, `take Idol`, `carry Idol to Van`, `open Gate`, `search Urn`",
      "- `hold` stays put and attacks. `keep away` shoots from afar",
      "- `guard Sparks` stays by a friend",
      "- `auto` hands it to the bot, and `none` takes it back",
      "Join up to eight steps with `then`. You are woken if the plan is done or stuck, or one of your models goes out. `wake:never` fights on.",
    ],
  },
  {
    name: "orders",
    title: "Standing orders",
    lines: [
      "`/orders` answers questions in advance, so that nobody waits for you.",
      "- **react**: `ask`, `never`, `fire` back, or `watch` to be asked at every action of the cast",
      "- **saves**: `roll` at once, or `ask` for a button",
      "- **luck**: `ask`, `always` or `never`",
      "- **initiative**: `ask`, go `first`, or go `last`",
    ],
  },
  {
    name: "map",
    title: "The battlefield",
    words: "move movement walk grid cell wall terrain sight distance far",
    lines: [
      "Cells are named as in a spreadsheet. One is 1″ in SuperSystem, and 2 cm in Pulp Action. Neighbouring cells touch, diagonals too.",
      "A SuperSystem model moves an inch for each of its AP. A Pulp Action move is 7 cm plus Agility. The map tints where you can go.",
      "`/move` takes a cell (`M12`), a model to close with, `4 north`, `towards Zoya` or `away`. Walls block movement and sight. `/map` shows the whole field.",
      "With no map, you say how far a move or a shot is, and the bot remembers.",
      "-# The books use a table and a ruler. The grid is ours.",
    ],
  },
  {
    name: "exploring",
    title: "Scenes without turns",
    words: "explore search investigate free play",
    lines: [
      "The GM begins one with `/scene start turns:False`. Anyone may then `/move`, `/use` and `/act` at any time, for no points.",
      "The card's buttons act for your own character, who walks there.",
      "You have one try at each thing or person. After that a friend can try, or you can risk your Luck.",
      "An attack starts the fight. When that is over, play is free again.",
      OURS,
    ],
  },
  {
    name: "notes",
    title: "Notes and pictures",
    words: "clue handout image",
    lines: [
      "Clues that you find are kept. `/notes show` lists all that you may read.",
      "`/notes add` keeps anything else, with a picture if you like. It is for everyone, unless `to` names one person.",
      "The GM's `/gm map` takes a picture too, to lie under the grid.",
    ],
  },
  {
    name: "scenarios",
    title: "Ready-made scenarios",
    words: "mission heist rescue showdown",
    lines: [
      "These are SuperSystem battles for a goal. Give `scenario` to `/spar`, `/scene start` or `/team challenge`.",
      "`heist` get the Ruby Egg out of the vault and into your van",
      "`hold` have the most models on the transmitter as a round ends, three times",
      "`rescue` break your friend out, and carry them to your boat",
      "`showdown` fell their leader",
      "**Head for…** goes towards your goal. The last side standing also wins. After round 8, points decide, and then Vitality.",
      OURS,
    ],
  },
  {
    name: "club",
    title: "Challenges, standings and leagues",
    words: "duel versus pvp ranking ladder leaderboard tournament season",
    lines: [
      "`/team challenge` offers someone a SuperSystem battle, in a thread. You both see the teams and the odds first.",
      `It has no GM, and sheets are locked. If you keep it waiting for ${SILENCE_DAYS} days, you concede. \`/away\` stops your clock, for up to ${AWAY_DAYS} days.`,
      "`/team standings` ranks this server's players and teams.",
      `\`/league start\` runs a season for ${LEAGUE_LIMITS.fewest} to ${LEAGUE_LIMITS.most} players, and \`/league show\` has its table.`,
    ],
  },
  {
    name: "tabletop",
    title: "At a real table",
    words: "miniatures figures tracker table night in person",
    lines: [
      "`/game start map:tabletop` is for playing with real figures. The bot rolls and counts, and leaves turns and distances to you.",
      "`/scene start` posts the tracker. Tap your model to attack, or to mark Vitality, AP or Luck.",
      "**Next round** rolls initiative and action points. **Undo** takes back a slip.",
    ],
  },
  {
    name: "waiting",
    title: "Playing over weeks",
    words: "reminders pings stop notifications mute holiday vacation absent quit slow silent friend taking turn kick",
    lines: [
      "Whoever is awaited is pinged once, and then reminded daily, three times at most. The GM can change that in `/game settings`.",
      "`/inbox` lists every game that waits for you.",
      "`/away` lets the game go on without you until you are back. `/game pause` makes it wait instead.",
      "`/game leave` takes you out of a game. `/team edit owner:` hands your team to someone else.",
      "If a player has gone quiet, the GM can `/gm skip` their turn, set a `deadline`, or hand their team on.",
      `With no GM, you need only wait. A silent opponent concedes a challenge after ${SILENCE_DAYS} days, and an adventure goes on without them.`,
    ],
  },
  {
    name: "wounds",
    title: "Wounds, falling and getting away",
    words:
      "heal health hp hurt die dead death killed unconscious revive recover rest run away flee retreat surrender give up",
    lines: [
      "A model with no Vitality (♥) left is out of the scene. Nobody dies for good.",
      "Wounds last until the GM's `/gm rest` or `/gm heal`, or a rematch. In SuperSystem, some powers heal too.",
      "In an adventure with no GM, fallen heroes come round with half their Vitality as each scene opens.",
      "`/move to:away` backs off, and `/scene concede` gives up the fight.",
    ],
  },
  {
    name: "fair",
    title: "Are the dice fair?",
    words: "seal secret verify random cheat rigged unlucky",
    lines: [
      "A game's dice all follow from one secret. Its **seal** is posted before the first roll, and the secret itself at the end, so that anyone can check every roll.",
      "You need do nothing with either. `/game dice` shows how the dice have fallen for each player.",
    ],
  },
  {
    name: "undo",
    title: "Taking back a slip",
    words: "mistake oops wrong revert take back",
    lines: [
      "`/game undo` takes back your own last step, if it rolled no dice.",
      "For anything more, it asks the GM or your opponent. It reaches back 30 steps, and the same dice never come again.",
    ],
  },
  {
    name: "privacy",
    title: "Your data",
    words: "delete my data erase forget me remove account gdpr personal stored",
    lines: [
      "`/privacy` shows all that the bot stores about you. Its **Erase me…** button deletes it, in every server.",
      "The bot keeps your Discord id and display name, your teams and your moves. It cannot read ordinary chat.",
      "A GM erases a whole game with `/game delete`.",
    ],
  },
];

/** For whoever runs a game. */
export const RUNNING: readonly Topic[] = [
  {
    name: "gm",
    title: "A GM's tools",
    words:
      "game master referee npc enemy enemies monster creature foe villain hidden hiding ambush surprise secret door whisper private message narrate",
    lines: [
      "When a player uses `/act`, press a difficulty, and the dice roll.",
      "`/gm check` calls for a roll, and `/gm save` for saving throws.",
      "`/gm spawn` makes your cast, and `/scene start` plays in turns.",
      "`/gm object` sets out doors and prizes. `/gm goal` says how the scene is won.",
      "`hidden:True` keeps a model or a thing secret, until `/gm reveal`.",
      "`/gm adventure` is your private panel, with ready-made stories.",
      "`/say` narrates. With `to`, it whispers to one player.",
      "`/game gm` makes someone else the GM.",
      "`/gm rulings` lists what waits for you. `/gm skip` stops waiting for a player.",
    ],
  },
  {
    name: "people",
    title: "Bystanders, allies and vehicles",
    words: "car truck horse ride drive chase",
    lines: [
      "`/gm spawn side:none` makes bystanders. They have no turn, and no plan attacks them.",
      "`/gm set side:players` wins one model over, and the bot plays it.",
      "A model with a `speed` takes six riders. `/use` it to board or get off. A rider's `/move` drives it.",
      "A vehicle has two moves a round in Pulp Action, and one in SuperSystem. One more takes a Driving roll.",
      OURS,
    ],
  },
];

/** The two games, as the bot plays them. */
export const RULES: readonly Topic[] = [
  {
    name: "goals",
    title: "SuperSystem: rolling for goals",
    words: "super reroll brackets target number tn successes",
    lines: [
      "Each 4 or 5 scores a goal, and each 6 scores two. In `5D[2]`, the 2 is the pool's Super: two failed dice are rolled again.",
      "A check needs as many goals as its target number. In an opposed roll, a tie goes to the higher Super, and then to the defender.",
      "-# Our rulings: re-rolls are automatic, and no modifier takes a pool below one die.",
    ],
  },
  {
    name: "rounds",
    title: "SuperSystem: a round",
    words: "initiative ap action points who goes first",
    lines: [
      "The leaders roll Sense, and the winner says which side starts. Sides then take turns, one model at a time, until all have acted.",
      "AP are action points. A model moves an inch for each. It may spend 3 AP on one attack, at any point in its turn.",
      "-# Our rulings: any other action costs 3 AP, and the last side standing wins.",
    ],
  },
  {
    name: "attacks",
    title: "SuperSystem: attacks",
    words: "combat fight damage range shoot ganging up free attack grab melee hit",
    lines: [
      "Strike rolls against Dodge. A hit rolls damage against Toughness, and the target loses the difference. Every two goals that it hit by add a die of damage.",
      "- A shot from over 15″ gives Dodge +2D. From over 30″ it misses.",
      "- Shooting while you touch a foe gives Dodge +1D.",
      "- Ganging up gives Strike +1D for every two allies who touch the target, up to +3D.",
      "- Leaving a foe gives it a free attack.",
      "- A mental attack is Mind against Mind, and then damage against Resolve.",
      "- A grab that hits rolls Strength against Strength, to hold.",
      "-# How allies are counted and how holds work are our rulings.",
    ],
  },
  {
    name: "super-powers",
    title: "SuperSystem: the book's powers",
    words: "flight fly regeneration weapon ranged attack mental attack",
    lines: [
      "`Weapon +4D` adds to Strength, for close damage.",
      "`Ranged Attack 6D` and `Mental Attack 5D` are the damage of those attacks.",
      "`Regeneration 2D` is rolled as the model's turn ends. Each goal restores 1 Vitality.",
      "`Flight` passes over walls and models.",
      "Any other power is shown on the sheet, for the GM to apply.",
    ],
  },
  {
    name: "powers",
    title: "SuperSystem: powers of your own",
    words: "custom invent area blast give hero",
    lines: [
      "Put a line such as `Fireball 6D (ranged, blast 2, uses 3)` in your stats. Use it from the card, or with `/attack with:Fireball`.",
      ...WORD_KEYS.map(exampleOf).map((said) => `- \`${saidText(said)}\` ${WORDS[said.word].says(said)}`),
      "Uses come back with the next scene or a rest.",
      OURS,
    ],
  },
  {
    name: "rating",
    title: "SuperSystem: the rating",
    words: "rated strong weak balance lopsided",
    lines: [
      "A sheet's rating is our estimate of how well it fights. A team's is the sum of its members'.",
      "The ready-made heroes are all rated between 100 and 200. `/character show` gives yours.",
      "To raise it, give `/character edit` more damage, such as `Weapon +4D`, or more Dodge, Toughness or Vitality.",
      "It is a rough guide. `/odds battle` is a better one.",
      OURS,
    ],
  },
  {
    name: "teams",
    title: "Pulp Action: building a team",
    words: "cost budget skills sidekick extra spend points award experience xp level up improve",
    lines: [
      "You have 100 points. A Hero costs 30, and a Sidekick 10. A skill's first level costs 1. Each level after it costs a Hero 5, or a Sidekick 2.",
      "The skills are Strength, Agility, Intuition, Persuasion, Weapons, Luck and any that you invent. Each goes up to 10, as do Strength and Agility together.",
      "Type them as `agility 3, intuition 4, luck 2, carries whip`. To spend points that you are awarded, raise a skill with `/character edit`. In an adventure with no GM, they go with your saved team to its next one.",
      "-# Our ruling: Vitality is 3 for a Hero, 2 for a Sidekick and 1 for an Extra.",
    ],
  },
  {
    name: "actions",
    title: "Pulp Action: difficulty",
    words: "skill check simple normal difficult extreme",
    lines: [
      "Roll a die for each level of the skill. Any 6 succeeds, and for a Hero any 5. The difficulty is a step easier for a Hero, and a step harder for an Extra.",
      "- Simple: twice the dice",
      "- Normal: as many dice as the level",
      "- Difficult: half the dice",
      "- Extreme, or with no skill: one die",
      "- Absurd and Impossible: no try",
      "-# The dice for Simple and Extreme, and rounding half up, are our rulings.",
    ],
  },
  {
    name: "luck",
    title: "Pulp Action: Luck",
    lines: [
      "You may add your Luck to any skill. If that roll fails, you lose 1 Luck until you rest.",
      "Tick **Add Luck** on a form, or give `luck:True` to `/act` or `/attack`. `/orders luck:always` adds it every time.",
      "Luck is also part of every saving throw, and is not at risk there.",
    ],
  },
  {
    name: "saves",
    title: "Saving throws",
    words: "saving throw trap danger avoid",
    lines: [
      "The GM calls for one with `/gm save`, and names a character, a team or `all`. It costs no points.",
      "The bot rolls it at once. The player gets a button instead if the GM gives `ask:True`, or if their `/orders` say to ask.",
      "In Pulp Action, roll your Luck together with Agility or Strength. Every hit calls for one. If you fail, the GM says how badly you are hurt.",
      "In SuperSystem it is a check of Toughness.",
      "-# Our rulings: SuperSystem's save; using the better skill; and a weapon's damage landing at once.",
    ],
  },
  {
    name: "turns",
    title: "Pulp Action: rounds and squads",
    words: "squad action points pass",
    lines: [
      "Each round, each lone model or squad rolls a die for its action points. A squad adds one for each Sidekick, and shares them. The cast have 3 each.",
      "Whoever has most goes first, and may `/pass` after any action.",
      "A point buys a shot, any `/act`, or a move of 7 cm plus Agility. A model moves twice a round at most.",
      "-# The book calls a round a turn. Rolling points afresh for each is our ruling.",
    ],
  },
  {
    name: "reactions",
    title: "Pulp Action: reactions",
    words: "react fire back interrupt",
    lines: [
      "When someone else's model acts on yours, you may react with one action. It costs a point, or nothing if you have none.",
      "Against the cast, your reaction comes first. `/orders react:` answers in advance.",
      "-# Our ruling: nobody reacts to a reaction.",
    ],
  },
  {
    name: "gear",
    title: "Pulp Action: weapons and blasts",
    words: "gun pistol rifle dynamite explosion",
    lines: [
      "`carries whip, pistol` arms a character. Only what is on the table in `/gm weapon` is a weapon, and the range sets its difficulty.",
      "`revolver (pistol)` makes a thing count as one of them.",
      "A weapon with a `blast` is aimed at a cell. One roll lands it, and everyone caught must save.",
      "A weapon's `uses` come back with the next scene or a rest.",
      OURS,
    ],
  },
  {
    name: "cover",
    title: "Cover",
    words: "hide behind crates",
    lines: [
      "A model is in cover while it stands on a cover cell. `/move to:cover` goes to the nearest.",
      "In Pulp Action, a target in cover is a step harder to hit.",
      "In SuperSystem cover does nothing, unless the GM gives it dice with `/game settings setting:cover`.",
      OURS,
    ],
  },
  {
    name: "conditions",
    title: "Conditions",
    words: "escape status",
    lines: [
      ...CONDITION_NAMES.map((name) => `${CONDITIONS[name].mark} Whoever is **${name}** ${CONDITIONS[name].rule}.`),
      "To get out of a hold, press **Escape** or **Break free**.",
      "Each ends with the scene or a rest. `/gm set conditions:` adds one, and `no stunned` takes it away.",
      OURS,
    ],
  },
  {
    name: "items",
    title: "Things you keep",
    words: "inventory equipment key loot",
    lines: [
      "`carries 3 flares, map of 1912` in a character's stats lists its items. `also carries rope` adds one.",
      "`/use thing:flare` spends one, and `how:give to:` hands it over. In turns, that costs a point.",
      "A prize that you carry out of a scene stays on your sheet. The GM gives and takes with `/gm award item:`.",
      OURS,
    ],
  },
  {
    name: "contests",
    title: "Contests",
    words: "opposed",
    lines: [
      "An `/act` with a `target` can be a contest against one of their pools or skills. Ask for one with `vs`, or the GM presses **Contest**.",
      "In SuperSystem it is an opposed roll. In Pulp Action each rolls as for a Normal action, and you need more successes.",
      "-# This is our ruling. The GM says what comes of it.",
    ],
  },
];
