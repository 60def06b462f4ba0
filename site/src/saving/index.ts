export { Notices } from "./Notices";
export { forgetSolved, markSolved, progressLoaded, solved } from "./progress";
export { SavedWorkButton } from "./SavedWorkButton";
export { openWork, type Start, type Work } from "./work";
