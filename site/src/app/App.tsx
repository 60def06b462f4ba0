import { hasLesson } from "../lesson";
import { lessonLink } from "../results/lessonLink";
import { Loading, NoticeBoard } from "../ui";
import { lessonAddress, type Navigation } from "./navigation";
import { Workbench } from "./Workbench";
import "./app.css";

/** A teacher’s course may lack the lesson that an error names. */
const addressInCourse = (slug: string) => (hasLesson(slug) ? lessonAddress(slug) : undefined);

export function App({ navigation }: { navigation: Navigation }) {
  const place = navigation.place.value;
  return (
    <lessonLink.Provider value={addressInCourse}>
      {place ? <Workbench key={place} place={place} /> : <Loading>Starting hivelab…</Loading>}
      <NoticeBoard notices={navigation.notices} />
    </lessonLink.Provider>
  );
}
