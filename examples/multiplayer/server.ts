import { startServer } from "./start-server.js";

await startServer({ port: 2567 });
console.log('Run "npm run examples", and join from the multiplayer example.');
