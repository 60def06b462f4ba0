export * from "./answers";
export * from "./lab";
export * from "./script";
