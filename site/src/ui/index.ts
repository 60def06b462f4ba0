import "./controls.css";

export * from "./Button";
export * from "./classes";
export * from "./Dialog";
export * from "./format";
export * from "./handover";
export * from "./Icon";
export * from "./keys";
export * from "./lazy";
export * from "./Menu";
export * from "./Notices";
export * from "./paint";
export * from "./random";
export * from "./settled";
export * from "./Tabs";
export * from "./text";
export * from "./widgets";
