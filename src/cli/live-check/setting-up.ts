import { PermissionsBitField } from "discord.js";
import { pino } from "pino";
import { allowedBy, PERMISSIONS } from "../../discord/caller.ts";
import { DiceEmoji } from "../../discord/dice-emoji.ts";
import { faultsOf } from "../../discord/registering.ts";
import { type Assumption, broken, REPORT } from "./trial.ts";

export const SETTING_UP: Assumption[] = [
  {
    name: "Settings",
    claim: "nothing in the Developer Portal stands in the bot's way",
    advice: "Mend that, and run the check again.",
    test({ application }) {
      const faults = faultsOf(application);
      return faults.length > 0 ? broken(faults.join(" ").replace(/\.$/, "")) : `the application is ${application.name}`;
    },
  },
  {
    name: "Permissions",
    claim: "the bot has here all that its invite asks for",
    advice: "Grant that to the bot's role, in the channel's settings.",
    async test(trial) {
      const { channel } = trial;
      const held = channel.permissionsFor(await channel.guild.members.fetchMe());
      trial.allowed = allowedBy(held);
      const lacking = held.missing(new PermissionsBitField(PERMISSIONS));
      const names = lacking.map((name) => name.replace(/\B(?=[A-Z])/g, " ").replace(" In ", " in "));
      return lacking.length > 0 ? broken(`it lacks ${names.join(", ")}`) : "it lacks none";
    },
  },
  {
    name: "Emoji",
    claim: "the application can keep the dice's faces as its own emoji",
    advice: `Dice will be digits. See that the Developer Portal's Emojis page has room. If it has: ${REPORT}`,
    async test(trial) {
      // The bot only logs why it has no faces.
      let failure = "";
      const dice = new DiceEmoji(pino({}, { write: (line) => (failure = JSON.parse(line).error) }));
      await dice.load(trial.channel.client.application.emojis, { upload: true });
      trial.allowed = { ...trial.allowed, faces: dice.ids };
      return dice.ids.size > 0 ? `it has all ${dice.ids.size}, which stay for the bot to use` : broken(failure);
    },
  },
];
