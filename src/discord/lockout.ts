import { type Client, Events, GatewayCloseCodes, type REST, RESTEvents } from "discord.js";

/** Discord will have no more of this login. */
export class Lockout extends Error {
  /** What must change: the token, the number of shards (which a fresh login asks for), the bot, its server or its settings. */
  readonly mend: "token" | "shards" | "version" | "invite" | "application";

  constructor(mend: Lockout["mend"], message: string) {
    super(message);
    this.mend = mend;
  }
}

function closedWith(code: number): Lockout {
  const message = `Discord closed the gateway with ${code} (${GatewayCloseCodes[code]})`;
  if (code === GatewayCloseCodes.AuthenticationFailed) return new Lockout("token", message);
  const sharding = code === GatewayCloseCodes.InvalidShard || code === GatewayCloseCodes.ShardingRequired;
  return new Lockout(sharding ? "shards" : "version", message);
}

/** After a fatal close discord.js stops reconnecting, and after a 401 it forgets its token. Either way it runs on, deaf or dumb. */
export function lockoutOf(client: Client, ...others: REST[]): Promise<Lockout> {
  return new Promise((resolve) => {
    client.once(Events.ShardDisconnect, ({ code }) => resolve(closedWith(code)));
    for (const rest of [client.rest, ...others])
      rest.on(RESTEvents.Response, ({ data }, { status }) => {
        // An interaction's own token expires with a 401 too.
        if (status === 401 && data.auth) resolve(new Lockout("token", "Discord answered 401 (Unauthorized)"));
      });
  });
}
