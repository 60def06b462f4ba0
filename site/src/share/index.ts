export { ShareButton } from "./ShareButton";
export { isWorkLink, openLinkedWork } from "./linked";
