import { lessonLink } from "../results/lessonLink";
import { Loading, NoticeBoard } from "../ui";
import { lessonAddress, type Navigation } from "./navigation";
import { Workbench } from "./Workbench";
import "./app.css";

export function App({ navigation }: { navigation: Navigation }) {
  const place = navigation.place.value;
  return (
    <lessonLink.Provider value={lessonAddress}>
      {place ? <Workbench key={place} place={place} /> : <Loading>Starting hivelab…</Loading>}
      <NoticeBoard notices={navigation.notices} />
    </lessonLink.Provider>
  );
}
