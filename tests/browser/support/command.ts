import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { promisify } from "node:util";
import { repositoryRoot, type Server } from "./server";

/** The built command under test. */
export const command = process.env.HIVELAB_COMMAND ?? join(repositoryRoot, "bin/hivelab");

export const tool = (name: string) => join(repositoryRoot, "site/node_modules/.bin", name);

/** Runs a program to its end, and gives what it printed. It rejects, with both streams, if the program fails. */
export async function execute(program: string, args: string[], cwd = repositoryRoot): Promise<string> {
  const done = await promisify(execFile)(program, args, { cwd, maxBuffer: 64 << 20 }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return done.stdout;
}

/** Starts a program that prints the address at which it serves; by default `hivelab serve`. */
export async function startServer(program = command, args = ["serve", "--port", "0"], cwd?: string): Promise<Server> {
  const child = spawn(program, args, {
    cwd,
    stdio: ["ignore", "pipe", "inherit"],
    env: { ...process.env, NO_COLOR: "1", FORCE_COLOR: undefined },
  });
  const ended = once(child, "exit");
  const url = await new Promise<string>((resolve, reject) => {
    let printed = "";
    child.stdout.on("data", (more) => {
      printed += more;
      const [address] = printed.match(/http:\/\/127\.0\.0\.1:\d+\//) ?? [];
      if (address) resolve(address);
    });
    ended.then(() => reject(new Error(`${program} ended without serving: ${printed}`)), reject);
  });
  return {
    url,
    async close() {
      child.kill("SIGINT");
      await ended;
    },
  };
}
