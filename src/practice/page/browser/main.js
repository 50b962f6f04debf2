import { startChat } from "./chat.js";
import { startComposer } from "./composer.js";
import { listen } from "./connection.js";
import { startIdeas } from "./ideas.js";
import { startPlaces } from "./places.js";

startPlaces();
startIdeas();
startComposer();
startChat();
listen();
