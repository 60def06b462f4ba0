export { isWorkLink, openLinkedWork } from "./linked";
export { ShareButton } from "./ShareButton";
