import { startChat } from "./chat.js";
import { startComposer } from "./composer.js";
import { startIdeas } from "./ideas.js";
import { startPlaces } from "./places.js";
import { listen } from "./server.js";

startPlaces();
startIdeas();
startComposer();
startChat();
listen();
