import type { InsightOperations } from "./insight";
import type { RunOperations } from "./run";
import type { TreeOperations } from "./tree";

export type * from "./common";
export type * from "./insight";
export type * from "./run";
export type * from "./tree";

/**
 * Every `POST /<operation>?lab=<id>` that the engine answers.
 * A feature adds its own by augmenting this interface from its protocol file.
 */
export interface Operations extends RunOperations, TreeOperations, InsightOperations {}

export type Operation = keyof Operations;
export type Input<Name extends Operation> = Operations[Name]["input"];
export type Output<Name extends Operation> = Operations[Name]["output"];
