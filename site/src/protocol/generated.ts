// Generated from engine/api by `make protocol`. Do not edit; after a merge conflict, generate it again.
// Empty lists, zeros and false may be left out, hence the optional fields.
// In every sentence that the engine writes, `backticks` mark code.

/**
 * Every `POST /<operation>?lab=<id>` that the engine answers.
 */
export interface Operations {
  advise: {
    input: AdviseInput;
    output: AdviseOutput;
  };
  bundle: {
    input: BundleOptions;
    output: Bundle;
  };
  /**
   * It is a download.
   */
  bundleZip: {
    input: BundleOptions;
    output: Empty;
  };
  /**
   * It is a download: the segment that brings the earlier ones up to date, or no bytes if nothing changed.
   * One that begins with "hivelab workspace" replaces them all.
   */
  checkpoint: {
    input: Empty;
    output: Empty;
  };
  /**
   * It tries an untried fix of a result, and answers the fix to apply, or refuses it. It changes nothing.
   */
  chooseFix: {
    input: ChooseFixInput;
    output: Fix;
  };
  close: {
    input: Empty;
    output: Empty;
  };
  /**
   * It runs the script under each version, from where it began. It changes nothing.
   */
  compare: {
    input: CompareInput;
    output: Comparison;
  };
  complete: {
    input: CursorInput;
    output: CompleteOutput;
  };
  /**
   * It makes a step, so it can be undone.
   */
  configure: {
    input: ConfigureInput;
    output: Status;
  };
  file: {
    input: FileInput;
    output: FilePage;
  };
  /**
   * It writes the script that fills a table with made-up rows. It changes nothing.
   */
  generate: {
    input: GenerateInput;
    output: ScriptOutput;
  };
  /**
   * It is undo, redo and jump.
   */
  goto: {
    input: GotoInput;
    output: GotoOutput;
  };
  /**
   * It marks what a class has handed in. It leaves the lab's warehouse alone.
   */
  grade: {
    input: GradeInput;
    output: ClassMarks;
  };
  /**
   * It draws the warehouse that a student's script leaves.
   */
  gradeTree: {
    input: GradeTreeInput;
    output: Picture;
  };
  hover: {
    input: CursorInput;
    output: HoverOutput;
  };
  /**
   * It takes a file or a zip as its body, and its name as the parameter `path`.
   */
  importAdd: {
    input: Empty;
    output: Empty;
  };
  /**
   * It tries the script on a fork, and then puts the files on the local disk. The script is not run.
   */
  importApply: {
    input: ImportOptions;
    output: ScriptOutput;
  };
  importDrop: {
    input: Empty;
    output: Empty;
  };
  importPlan: {
    input: ImportOptions;
    output: ImportPlan;
  };
  job: {
    input: JobInput;
    output: JobOutput;
  };
  /**
   * It gives the `value` of a prediction's right option.
   */
  lessonAnswer: {
    input: TaskInput;
    output: AnswerOutput;
  };
  lessonGoal: {
    input: TaskInput;
    output: Picture;
  };
  /**
   * It runs a script from the exercise's start and judges it, whatever has become of the lab's own warehouse.
   */
  lessonReview: {
    input: LessonReviewInput;
    output: Review;
  };
  /**
   * It puts the lab at the exercise's start.
   */
  lessonStart: {
    input: LessonStartInput;
    output: Status;
  };
  /**
   * It makes a link with what the script needs from where it began, and tries it.
   */
  link: {
    input: LinkInput;
    output: LinkOutput;
  };
  /**
   * It gives three levels of HDFS from `path`, or if that is absent from the lowest directory that holds every table.
   */
  map: {
    input: MapInput;
    output: WarehouseMap;
  };
  metastore: {
    input: Empty;
    output: MetastoreOutput;
  };
  /**
   * It is the only operation without `?lab=`.
   */
  open: {
    input: OpenInput;
    output: OpenOutput;
  };
  /**
   * It is like `restore`, from a link's text.
   */
  openLink: {
    input: OpenLinkInput;
    output: Opened;
  };
  /**
   * It tells the editor where statements are, and which names to colour.
   */
  outline: {
    input: OutlineInput;
    output: OutlineOutput;
  };
  partitions: {
    input: PartitionsInput;
    output: PartitionsOutput;
  };
  /**
   * It takes `?disk=&path=` and the file's bytes as its body, in place of JSON. It makes a step.
   */
  put: {
    input: Empty;
    output: Status;
  };
  remove: {
    input: PlaceInput;
    output: Status;
  };
  /**
   * It answers HiveQL that has been seen to mend a mismatch, and nothing if there is none. It changes nothing.
   */
  repair: {
    input: RepairInput;
    output: Offer;
  };
  /**
   * It makes a step, so it can be undone.
   */
  reset: {
    input: ResetInput;
    output: Status;
  };
  /**
   * It takes a workspace file as its body. Its timeline takes the place of the lab's, and the next checkpoint is whole.
   */
  restore: {
    input: Empty;
    output: Opened;
  };
  result: {
    input: ResultInput;
    output: Result;
  };
  /**
   * It is a download.
   */
  resultCsv: {
    input: ResultInput;
    output: Empty;
  };
  /**
   * It is like `restore`, from checkpoints joined end to end. The next checkpoint goes on from them.
   */
  resume: {
    input: Empty;
    output: Opened;
  };
  /**
   * It undoes one step that added or deleted files, and leaves all that was done since.
   */
  revert: {
    input: RevertInput;
    output: Status;
  };
  route: {
    input: RouteInput;
    output: Route;
  };
  rows: {
    input: RowsInput;
    output: RowsOutput;
  };
  run: {
    input: RunInput;
    output: RunOutput;
  };
  /**
   * It gives the scripts that make the sample tables.
   */
  samples: {
    input: Empty;
    output: SamplesOutput;
  };
  status: {
    input: Empty;
    output: Status;
  };
  /**
   * It recommends a layout, and says why.
   */
  suggestLayout: {
    input: TableQuestion;
    output: Suggestion;
  };
  tables: {
    input: Empty;
    output: TablesOutput;
  };
  text: {
    input: PlaceInput;
    output: TextOutput;
  };
  tree: {
    input: TreeInput;
    output: TreePage;
  };
  treeText: {
    input: TreeInput;
    output: TextOutput;
  };
  vocabulary: {
    input: Empty;
    output: Vocabulary;
  };
  /**
   * It is a download: the timeline and a script as one file.
   */
  workspace: {
    input: WorkspaceInput;
    output: Empty;
  };
}

/**
 * Advice is the answer for one layout.
 */
export interface Advice {
  problem?: string;
  estimated?: boolean;
  /**
   * Directories counts those beneath the table's at every level, or else the table's own.
   */
  directories?: number;
  files?: number;
  smallestFileBytes?: number;
  medianFileBytes?: number;
  largestFileBytes?: number;
  skew?: number;
  queries?: QueryCost[];
  findings?: string[];
  script?: string;
  /**
   * Withheld says why there is no Script: it would change the rows.
   */
  withheld?: string;
}

export interface AdviseInput {
  table: string;
  /**
   * ProjectedBytes is the size that the table's rows stand for; absent for their real size.
   */
  projectedBytes?: number;
  /**
   * Queries are WHERE conditions, or whole SELECT statements on the table.
   */
  queries?: string[];
  /**
   * Distinct gives some columns a number of different values, for the rows that are made up if the table has none.
   */
  distinct?: {
    [k: string]: number;
  };
  layouts: Layout[];
}

export interface AdviseOutput {
  advice: Advice[];
}

export interface AnswerOutput {
  answer: string;
}

/**
 * Ask says what is to be predicted about a script. With no unit it is the rows of the last statement, or the
 * names of Table's partitions.
 */
export interface Ask {
  /**
   * Count is counted in Table if there is one, in what the last statement read if Read is set, and else in its rows.
   */
  count?: Unit;
  table?: string;
  read?: boolean;
  /**
   * Job is a JobMeasure of the last statement, or AskedJoin.
   */
  job?: string;
}

/**
 * Bar is one bucket over all partitions. For a run of buckets it is the fullest, so that skew still shows.
 */
export interface Bar {
  label: string;
  bytes: number;
  rows: number;
}

/**
 * Bundle is a packed warehouse. Its files share their bytes with the warehouse's.
 */
export interface Bundle {
  tables?: BundleTable[];
  script: string;
  /**
   * Steps are the shell commands that install the bundle.
   */
  steps: string;
  notes?: string[];
  bytes: number;
}

/**
 * Options say what goes into a bundle.
 */
export interface BundleOptions {
  /**
   * Root is the directory on the cluster, or a URI such as s3a://bucket/lab.
   */
  root?: string;
  /**
   * Without lists tables and views, as database.name, to leave out.
   */
  without?: string[];
}

/**
 * Table sums up a table or view, whether or not it is in the bundle.
 */
export interface BundleTable {
  name: string;
  format: string;
  partitions: number;
  files: number;
  bytes: number;
}

/**
 * A value as Hive prints it.
 */
export type Cell = string | null;

/**
 * Change is one path that a step touched, or that an overwrite left alone.
 */
export interface Change {
  kind: ChangeKind;
  disk: "hdfs" | "local";
  path: string;
  directory?: boolean;
  from?: string;
  /**
   * Into is the directory that a compaction folded a removed path into.
   */
  into?: string;
  bytes?: number;
  rows?: number;
}

/**
 * MarkKind is what happened to a path.
 */
export type ChangeKind = "created" | "replaced" | "appended" | "moved" | "kept" | "removed";

/**
 * Set is the changes of one step, sorted by disk and then as a tree lists them.
 */
export type ChangeSet = Change[];

/**
 * Chapter is a run of lessons. Those outside any chapter's folder are in one with no title.
 */
export interface Chapter {
  title: string;
  intro?: ProseNode[];
  lessons: Lesson[];
}

/**
 * Check is one condition of a task.
 */
export interface Check {
  kind: CheckKind;
  subject?: string;
  limits?: Limit[];
  /**
   * Advice is the author's sentence to follow a miss of this very check.
   */
  advice?: string;
}

/**
 * Kind is what a Check looks at.
 */
export type CheckKind =
  | "table"
  | "format"
  | "delimiter"
  | "ownership"
  | "buckets"
  | "bucket-count"
  | "rows"
  | "table-files"
  | "locations"
  | "sound"
  | "at-most"
  | "layout"
  | "files"
  | "query"
  | "answer"
  | "dropped"
  | "error"
  | "one-insert"
  | "plan"
  | "job";

export interface ChooseFixInput {
  result: number;
  label: string;
}

/**
 * Marks is the outcome for a class.
 */
export interface ClassMarks {
  students: Student[];
  possible: number;
  /**
   * Missed lists the tasks that anyone missed, the most missed first.
   */
  missed: MissedTask[];
  /**
   * ByTask is CSV with a row for each student and task, and Gradebook with a row for each student.
   */
  byTask: string;
  gradebook: string;
  /**
   * Skipped lists the files that were taken for nobody's work.
   */
  skipped?: string[];
}

/**
 * Column is a column of a table or a result.
 */
export interface Column {
  name: string;
  type: string;
  role?: Role;
}

export interface CompareInput {
  script: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  versions: [HiveVersion, HiveVersion];
  /**
   * Name is set for a script that stays the same one whatever its text, as a lesson's or an embedded block's does.
   */
  name?: string;
  /**
   * Lineage stays the same while an editor's text is edited, and changes when it is replaced. An earlier run of another
   * lineage that the script only resembles is named before it is undone.
   */
  lineage?: string;
}

/**
 * Node is a line of one side's tree.
 */
export interface ComparedNode {
  path: string;
  name: string;
  kind: NodeKind;
  level: number;
  position: number;
  siblings: number;
  expandable?: boolean;
  expanded?: boolean;
  bytes?: number;
  rows?: number;
  share?: number;
  table?: string;
  tags?: string[];
  change?: ChangeKind;
  from?: string;
  read?: ReadState;
  readReason?: string;
  mismatch?: Mismatch;
  /**
   * Inherited says that its parent has the same Change or Read.
   */
  inherited?: boolean;
  /**
   * Keys names the first rows of a small file or closed partition, each by its bucket key or its first value.
   */
  keys?: string[];
  /**
   * GoneKeys lists the places in Keys of the rows that a later write has deleted.
   */
  goneKeys?: number[];
  /**
   * Into is the directory that the step's compaction folded it into.
   */
  into?: string;
  /**
   * Obsolete says that a newer base or delta has taken its place.
   */
  obsolete?: boolean;
  differs?: boolean;
}

/**
 * Side is what one version did.
 */
export interface ComparedSide {
  hive: HiveVersion;
  nodes?: ComparedNode[];
  total: number;
  statements?: ComparedStatement[];
  /**
   * Traits are the version's ways that most often make the difference.
   */
  traits: string;
}

/**
 * Statement is how one statement went on one side.
 */
export interface ComparedStatement {
  title: string;
  summary: string;
  error?: StatementError;
  difference?: Difference;
  /**
   * Rows are the first of RowCount rows that show the difference, under Columns.
   */
  columns?: string[];
  rows?: Row[];
  rowCount?: number;
}

/**
 * Comparison is one script under two versions.
 */
export interface Comparison {
  /**
   * @minItems 2
   * @maxItems 2
   */
  sides: [ComparedSide, ComparedSide];
  summary: string;
}

export interface CompleteOutput {
  from: number;
  options?: Completion[];
}

/**
 * Option is one completion.
 */
export interface Completion {
  label: string;
  kind: "keyword" | "table" | "column" | "function" | "setting" | "value" | "path";
  detail?: string;
  help?: string;
  insert?: string;
}

export interface ConfigureInput {
  hive?: HiveVersion;
  exact?: boolean;
}

/**
 * Pack is a compiled course: the site's course.json.
 */
export interface Course {
  format: number;
  title: string;
  /**
   * Folder is set for a course without a title of its own, to tell its learners' work from that of other courses.
   */
  folder?: string;
  /**
   * Assignment says that the tasks have goals in place of solutions, and that work is to be handed in.
   */
  assignment?: boolean;
  intro?: ProseNode[];
  chapters: Chapter[];
  /**
   * Data holds the files that several lessons share, by the name of the set.
   */
  data?: {
    [k: string]: LessonFile[];
  };
  /**
   * Second holds, by the same names, the files that take their place in the second data set.
   */
  second?: {
    [k: string]: LessonFile[];
  };
  glossary?: Section[];
  cheatSheet?: Section[];
}

export interface CursorInput {
  script: string;
  cursor: number;
}

/**
 * Diagram is a job's picture, without any geometry but its columns.
 */
export interface Diagram {
  groups: DiagramGroup[];
  nodes: DiagramNode[];
  links: DiagramLink[];
  /**
   * Trails lists the nodes that each of the written rows on show has been through.
   */
  trails?: number[][];
}

/**
 * DiagramGroup is the tasks of a stage, or the files of a table. Its nodes lie one above the other.
 */
export interface DiagramGroup {
  kind: GroupKind;
  /**
   * Column counts from the left. The groups of one column are listed from the top.
   */
  column: number;
  title: string;
  caption: string;
  /**
   * Stage is the place of a group of tasks among the job's stages.
   */
  stage: number;
}

/**
 * DiagramLink is rows on their way from one node to another.
 */
export interface DiagramLink {
  from: number;
  to: number;
  rows: number;
  bytes: number;
  /**
   * Edge is left out for rows that are only read or written.
   */
  edge?: EdgeKind;
}

/**
 * DiagramNode is a task or a file, or a run of either.
 */
export interface DiagramNode {
  group: number;
  label: string;
  /**
   * Table is set on files whose group has those of several.
   */
  table?: string;
  /**
   * Count is how many tasks or files it stands for.
   */
  count: number;
  rows: number;
  bytes: number;
  /**
   * Paths are the files that it is, reads or writes. Where those are many, they are their directories.
   */
  paths?: string[];
  /**
   * HotKey is set on a task that one key overloads.
   */
  hotKey?: string;
  /**
   * Small marks the files that a task reads beside its own bucket.
   */
  small?: boolean;
  /**
   * Bucket says that the label is that of a bucket, and Partition that it is that of partitions.
   */
  bucket?: boolean;
  partition?: boolean;
}

/**
 * Difference is how the two versions' outcomes of a statement differ.
 */
export type Difference = "outcome" | "rows" | "order" | "looseOrder";

export type Disk = "hdfs" | "local";

/**
 * EdgeKind is how rows get from one stage to another.
 */
export type EdgeKind = "shuffle" | "broadcast" | "by-bucket" | "pairing" | "files";

/**
 * Edit replaces a span of the script.
 */
export interface Edit {
  from: number;
  to: number;
  insert: string;
}

/**
 * empty is an input or an output with nothing to say.
 */
export type Empty = Record<string, never>;

/**
 * EventKind is what a line of a transactional table's file does.
 */
export type EventKind = "insert" | "update" | "delete";

/**
 * Exercise is all that the engine needs of a lesson.
 */
export interface Exercise {
  hive?: HiveVersion;
  files?: LessonFile[];
  /**
   * Second replaces some of Files in the second data set. Without it, that set is derived.
   */
  second?: LessonFile[];
  setup?: string;
  tasks?: ExerciseTask[];
}

/**
 * Task is something to do or, if Ask is set, to predict. It starts where the task before it ended.
 */
export interface ExerciseTask {
  id: string;
  /**
   * Script is the solution, or the statements whose outcome is to be predicted. Those leave no trace.
   */
  script: string;
  /**
   * Wording is what the learner is asked. A Table check wants a default only if this speaks of it.
   */
  wording?: string;
  /**
   * Points is what the task is worth, if the author said.
   */
  points?: number;
  /**
   * Checks default to everything that the solution changed or, failing that, answered.
   */
  checks?: Check[];
  ask?: Ask;
  /**
   * Goal takes the solution's place in an assignment.
   */
  goal?: TaskGoal;
}

/**
 * Fate is what a line of a transactional table's file does, and what has become of it.
 */
export interface Fate {
  event: EventKind;
  /**
   * RowID is the write, bucket and number of the row.
   */
  rowId: string;
  /**
   * Gone says that the line held a row, which is the table's no longer.
   */
  gone?: boolean;
  sentence: string;
  /**
   * Leads are the other lines of the story.
   */
  leads?: Lead[];
}

/**
 * Cell is what a column reads from a line.
 */
export interface FileCell {
  /**
   * Text is the value as Hive prints it, or nil.
   */
  value: Cell;
  nullReason?: string;
}

export interface FileInput {
  disk: Disk;
  path: string;
  offset?: number;
  limit?: number;
}

/**
 * Line is a line of text, or a row of a columnar file.
 */
export interface FileLine {
  /**
   * from 1
   */
  number: number;
  pieces?: Piece[];
  /**
   * Cells are nil for a skipped line, and where no table reads the file.
   */
  cells?: FileCell[];
}

export interface FilePage {
  /**
   * Format is the kind with its compression: "ORC, zlib".
   */
  format: string;
  /**
   * LineCount includes skipped lines. In a columnar file it counts rows.
   */
  lineCount: number;
  lines?: FileLine[];
  stripes?: Stripe[];
  path: string;
  bytes: number;
  table?: string;
  /**
   * Columns is absent where no table reads the file. Those with role "partition" come from the path.
   */
  columns?: Column[];
  /**
   * Editable marks small UTF-8 text, which `text` can fetch for the editor.
   */
  editable?: boolean;
  notes?: Note[];
  /**
   * Fates has an entry for each of the lines, if the file holds the events of a transactional table.
   */
  fates?: Fate[];
}

/**
 * File names a file on a disk.
 */
export interface FilePlace {
  disk: "hdfs" | "local";
  path: string;
}

/**
 * Finding is what one check sees of a state or a result. Each kind of check fills only the fields that it compares.
 */
export interface Finding {
  /**
   * Absent says that there is no such table, and Failure why a table or query could not be read.
   */
  absent?: boolean;
  failure?: string;
  /**
   * Traits finish the sentence "`rides` …". A goal has only those that its task asks for.
   */
  traits?: {
    [k: string]: string;
  };
  /**
   * Columns counts the columns, of which Levels are partition columns.
   */
  columns?: number;
  levels?: number;
  partitions?: string[];
  /**
   * Rows are grouped by the partition's name. Those of a query, or of a table with no partitions, are under "".
   */
  rows?: {
    [k: string]: RowSet;
  };
  /**
   * Order is set if the task asks for its answer in one.
   */
  order?: Order;
  /**
   * Paths holds the location of each partition, or the digest of each file.
   */
  paths?: {
    [k: string]: string;
  };
  /**
   * Tables lists what a query read or an insert wrote, and Listing marks the answer of SHOW and its like, which are no queries.
   */
  tables?: string[];
  listing?: boolean;
  /**
   * AsGiven says that a query kept within its budget on the lesson's own tables, and not on ones prepared for it.
   */
  asGiven?: boolean;
  /**
   * Target is the table that the statement of a Job check writes.
   */
  target?: string;
  /**
   * Writes counts statements that wrote rows.
   */
  writes?: number;
  errorCode?: number;
  errorKind?: string;
}

/**
 * Fix is a one-click remedy.
 */
export interface Fix {
  label: string;
  edits?: Edit[];
  createFile?: FilePlace;
  /**
   * Untried marks a fix on large tables, which `chooseFix` tries.
   */
  untried?: boolean;
}

export interface GenerateInput {
  /**
   * Table is the one to fill; absent for a new table of sales.
   */
  table?: string;
  rows: number;
  /**
   * Skewed gives half of the rows to one value of each column.
   */
  skewed?: boolean;
  /**
   * Distinct gives some columns a number of different values.
   */
  distinct?: {
    [k: string]: number;
  };
}

/**
 * Ghost is a line of the goal's tree.
 */
export interface Ghost {
  path: string;
  name: string;
  kind: NodeKind;
  level: number;
  position: number;
  siblings: number;
  expandable?: boolean;
  expanded?: boolean;
  bytes?: number;
  rows?: number;
  share?: number;
  table?: string;
  tags?: string[];
  change?: ChangeKind;
  from?: string;
  read?: ReadState;
  readReason?: string;
  mismatch?: Mismatch;
  /**
   * Inherited says that its parent has the same Change or Read.
   */
  inherited?: boolean;
  /**
   * Keys names the first rows of a small file or closed partition, each by its bucket key or its first value.
   */
  keys?: string[];
  /**
   * GoneKeys lists the places in Keys of the rows that a later write has deleted.
   */
  goneKeys?: number[];
  /**
   * Into is the directory that the step's compaction folded it into.
   */
  into?: string;
  /**
   * Obsolete says that a newer base or delta has taken its place.
   */
  obsolete?: boolean;
  /**
   * Differs says that the learner's state lacks it, or has another number of rows there.
   */
  differs?: boolean;
}

export interface GotoInput {
  step: number;
  /**
   * Script is the one to find `next` in.
   */
  script?: string;
  /**
   * Name is set for a script that stays the same one whatever its text, as a lesson's or an embedded block's does.
   */
  name?: string;
  /**
   * Lineage stays the same while an editor's text is edited, and changes when it is replaced. An earlier run of another
   * lineage that the script only resembles is named before it is undone.
   */
  lineage?: string;
}

export interface GotoOutput {
  status: Status;
  /**
   * Result is what that step's statement answered. It has no rows if they are no longer kept and take long to work out again.
   */
  result?: Result;
  /**
   * Next is the statement that follows that step's, for stepping.
   */
  next?: Span;
}

export interface GradeInput {
  lessons: GradedLesson[];
  files: SubmittedFile[];
  /**
   * Own is work to mark besides the files: a student's, before it is handed in.
   */
  own?: HandIn;
}

export interface GradeTreeInput {
  exercise: Exercise;
  /**
   * Block starts the tasks where the script of this name began, in place of the exercise's files and setup.
   */
  block?: string;
  script: string;
}

/**
 * Lesson is a lesson to be marked.
 */
export interface GradedLesson {
  slug: string;
  exercise: Exercise;
}

/**
 * GroupKind is what the nodes of a group are.
 */
export type GroupKind = "read" | "tasks" | "written" | "answer";

/**
 * HandIn is the file that the page's Hand in writes. It holds no marks.
 */
export interface HandIn {
  format: "hivelab-hand-in";
  version: number;
  student: string;
  /**
   * Course is the course's title, for whoever opens the file.
   */
  course: string;
  lessons: {
    [k: string]: LessonWork;
  };
}

/**
 * Version names a profile: "2.3", "3.1", "3.1-tez", "3.1-acid" or "4".
 */
export type HiveVersion = "2.3" | "3.1" | "3.1-tez" | "3.1-acid" | "4";

/**
 * HotKey is a key with so many rows that its reducer has far more to do than the others.
 */
export interface HotKey {
  /**
   * Key is as in a condition: "city = 'Lima'".
   */
  key: string;
  rows: number;
  task: number;
}

export interface HoverOutput {
  span?: Span;
  title?: string;
  help?: string;
}

/**
 * Answer is one value for a Question's option.
 */
export interface ImportAnswer {
  value: string;
  label: string;
}

/**
 * Column is one column of the proposed table.
 */
export interface ImportColumn {
  /**
   * Key is the proposed name, by which Options know the column.
   */
  key: string;
  name: string;
  /**
   * Source is what the file calls it.
   */
  source: string;
  type: string;
  /**
   * Types are those that it can be given.
   */
  types: string[];
  /**
   * Partitions is how many it would make, if it is a good column to partition by.
   */
  partitions?: number;
  /**
   * InPath is true of a column that comes from key=value directories.
   */
  inPath?: boolean;
}

/**
 * Note says what the import did, or noticed.
 */
export interface ImportNote {
  level: Level;
  message: string;
}

/**
 * Options are the user's choices. Columns are known by the names proposed for them.
 */
export interface ImportOptions {
  encoding?: string;
  separator?: string;
  /**
   * Header is the line that holds the column names, or NoHeader.
   */
  header?: number;
  /**
   * LongRows is "skip" to leave out rows with more fields than the table has columns.
   */
  longRows?: string;
  /**
   * LastRow is "keep" or "skip", for a last row that may be a total.
   */
  lastRow?: string;
  /**
   * Quotes is "text" or "join", for a quote that reaches over lines which look like rows.
   */
  quotes?: string;
  /**
   * Sheet names a workbook's sheet.
   */
  sheet?: string;
  /**
   * Dates is "day-first", "month-first", "year-first" or "none", and Decimal is "point" or "comma".
   */
  dates?: string;
  decimal?: string;
  /**
   * Century is "19" or "20", for two-digit years that could lie in either.
   */
  century?: string;
  table?: string;
  names?: {
    [k: string]: string;
  };
  types?: {
    [k: string]: string;
  };
  partitionBy?: string[];
  /**
   * StoredAs is ORC or PARQUET. Without it the table keeps the files' format.
   */
  storedAs?: string;
}

/**
 * Plan is a proposed table. While it has Questions, it has nothing else.
 */
export interface ImportPlan {
  questions?: ImportQuestion[];
  table: string;
  format: string;
  reading: ImportReading;
  rowCount: number;
  columns?: ImportColumn[];
  preview?: Cell[][];
  notes?: ImportNote[];
  script: string;
  /**
   * Path is the file or directory on the local disk that the script loads.
   */
  path: string;
  /**
   * Cleaned says that it is not the user's own bytes.
   */
  cleaned: boolean;
}

/**
 * Question is a choice that the files leave open. Option is the JSON name of the option that answers it.
 */
export interface ImportQuestion {
  option: "encoding" | "sheet" | "header" | "quotes" | "longRows" | "lastRow" | "dates" | "century" | "decimal";
  message: string;
  answers: ImportAnswer[];
}

/**
 * Reading holds the options that decide how files are cut into cells. The zero value finds each out.
 */
export interface ImportReading {
  encoding?: string;
  separator?: string;
  /**
   * Header is the line that holds the column names, or NoHeader.
   */
  header?: number;
  /**
   * LongRows is "skip" to leave out rows with more fields than the table has columns.
   */
  longRows?: string;
  /**
   * LastRow is "keep" or "skip", for a last row that may be a total.
   */
  lastRow?: string;
  /**
   * Quotes is "text" or "join", for a quote that reaches over lines which look like rows.
   */
  quotes?: string;
  /**
   * Sheet names a workbook's sheet.
   */
  sheet?: string;
}

/**
 * Job is the stages of a statement.
 */
export interface Job {
  engine: string;
  /**
   * Summary is as "5 tasks on Tez, 2 KB shuffled".
   */
  summary: string;
  /**
   * Counted is false under EXPLAIN, which knows the tasks and their splits but no rows.
   */
  counted: boolean;
  /**
   * Tasks counts those that run on the cluster.
   */
  tasks: number;
  /**
   * ShuffledBytes went from mappers to reducers. CopiedBytes went to the tasks of map joins, once for each task.
   */
  shuffledBytes: number;
  copiedBytes: number;
  stages: JobStage[];
}

/**
 * Edge is the rows that one stage takes from another.
 */
export interface JobEdge {
  kind: EdgeKind;
  /**
   * From names the stages that send, or the table whose buckets are paired.
   */
  from: string[];
  /**
   * Route says how a row's task is picked.
   */
  route: string;
  /**
   * Rows and Bytes count each row once, however many tasks get it.
   */
  rows: number;
  bytes: number;
}

export interface JobInput {
  result: number;
}

export interface JobOutput {
  result: number;
  diagram: Diagram;
  /**
   * Lines say the same in words. One that starts with blanks belongs to the one before it.
   */
  lines: string[];
  /**
   * AsIfLarge scales Hive's thresholds down to the size of the job's tables.
   */
  asIfLarge?: Fix;
}

/**
 * Stage is tasks that do the same work on different rows.
 */
export interface JobStage {
  name: string;
  kind: StageKind;
  /**
   * Work lists what each task does, in order.
   */
  work: string[];
  /**
   * Reason says why there are this many tasks.
   */
  reason: string;
  tasks: JobTask[];
  inputs?: JobEdge[];
  /**
   * HotKey is set if one key overloads a task.
   */
  hotKey?: HotKey;
}

/**
 * Task is one mapper or reducer.
 */
export interface JobTask {
  /**
   * Rows and Bytes are what the task took in: its split, its VALUES, or its share of a shuffle.
   */
  rows: number;
  bytes: number;
  /**
   * FilesRead and FilesWritten count files, whole or in part.
   */
  filesRead?: number;
  filesWritten?: number;
}

/**
 * join is a plan.JoinChoice as JSON.
 */
export interface Join {
  strategy: Strategy;
  /**
   * Title is like "bucket map join".
   */
  title: string;
  sides: string[];
  reason: string;
  /**
   * Explain is what shows the strategy in Hive's own EXPLAIN.
   */
  explain: string;
  /**
   * Obstacles says what stood in the way of each better strategy.
   */
  obstacles?: Obstacle[];
}

/**
 * JoinCost is the strategy that a layout gives a join.
 */
export interface JoinCost {
  strategy: Strategy;
  title: string;
  reason: string;
}

/**
 * Layout is a choice of partition and bucket columns.
 */
export interface Layout {
  partitionBy?: string[];
  bucketBy?: string[];
  buckets?: number;
  /**
   * Sorted keeps each bucket in the order of BucketBy.
   */
  sorted?: boolean;
}

/**
 * Lead is a line of another file. Line is absent if only the file is known.
 */
export interface Lead {
  label: string;
  path: string;
  line?: number;
}

/**
 * Lesson is one page of the course.
 */
export interface Lesson {
  slug: string;
  title: string;
  summary?: string;
  /**
   * Short puts the lesson on the course's short path.
   */
  short?: boolean;
  /**
   * Welcome makes it the front door: after its first run it offers the course, the playground and the teacher's manual.
   */
  welcome?: boolean;
  /**
   * Starter is the editor's first text.
   */
  starter?: string;
  parts: Part[];
  /**
   * Data names the shared files that come before the exercise's own.
   */
  data?: string[];
  exercise: Exercise;
}

/**
 * File is a starting file. Its content is Text if that is valid UTF-8, and otherwise Bytes.
 */
export interface LessonFile {
  local?: boolean;
  path: string;
  text?: string;
  bytes?: string;
}

export interface LessonReviewInput {
  exercise: Exercise;
  /**
   * Block starts the tasks where the script of this name began, in place of the exercise's files and setup.
   */
  block?: string;
  script: string;
  /**
   * Range is the part of the script that was run, if not all of it was.
   */
  range?: Span;
  /**
   * Earlier is a script that did the tasks before, for a part to build on.
   */
  earlier?: string;
  solved: string[];
}

export interface LessonStartInput {
  exercise: Exercise;
  /**
   * Block starts the tasks where the script of this name began, in place of the exercise's files and setup.
   */
  block?: string;
  /**
   * Mode "open" starts a fresh lab's timeline at the lesson's start, or makes saved work go on from it.
   * "reset" goes back to that start, and "task" to where the solutions before `task` lead. Both can be undone.
   */
  mode: "open" | "reset" | "task";
  task?: string;
}

/**
 * Work is what a student wrote for one lesson.
 */
export interface LessonWork {
  /**
   * Script is the editor's text.
   */
  script: string;
  /**
   * Answers holds, by task, an earlier script that did it, as the editor may have moved on since.
   */
  answers?: {
    [k: string]: string;
  };
}

/**
 * Level says how much a note matters.
 */
export type Level = "info" | "warning";

/**
 * Limit is a budget.
 */
export interface Limit {
  most: number;
  unit: Unit;
  /**
   * Advice follows a query that has the right rows and reads too much.
   */
  advice?: string;
}

/**
 * Request says what to share.
 */
export interface LinkInput {
  script: string;
  /**
   * Name and Lineage are as in a run.
   */
  name?: string;
  lineage?: string;
  /**
   * AsItIs, or `tables`, makes the link open on the present warehouse, from which the script goes back to where it began.
   */
  tables?: boolean;
}

/**
 * Link is a link's text, and what it carries.
 */
export interface LinkOutput {
  /**
   * Text is absent when what the script needs is too big for a link.
   */
  link?: string;
  /**
   * Tables names the tables, and Files counts the files that are not samples.
   */
  tables?: string[];
  files?: number;
  /**
   * Differs is the title of the first statement that answered otherwise through the link, although the link holds everything.
   */
  differs?: string;
}

/**
 * Manual is the pages of docs/ that the site shows: its manual.json.
 */
export interface Manual {
  pages: ManualPage[];
}

/**
 * ManualPage is one Markdown file. Name is the file's, without its ending.
 */
export interface ManualPage {
  name: string;
  title: string;
  group: string;
  sections: ManualSection[];
}

/**
 * ManualSection is what stands under one heading. The first of a page has none.
 */
export interface ManualSection {
  title?: string;
  anchor?: string;
  body?: ProseNode[];
}

export interface MapInput {
  path?: string;
}

/**
 * Tile is a file, a directory, or the smallest children of a crowded directory together.
 */
export interface MapNode {
  path: string;
  name: string;
  kind: NodeKind;
  bytes: number;
  rows: number;
  files: number;
  children?: MapNode[];
}

/**
 * MarkedLesson has a mark for each task of a lesson.
 */
export interface MarkedLesson {
  slug: string;
  handedIn?: boolean;
  script?: string;
  tasks: MarkedTask[];
}

/**
 * MarkedTask is one row of the marks.
 */
export interface MarkedTask {
  task: string;
  passed?: boolean;
  points: number;
  possible: number;
  feedback?: string;
  /**
   * Script is the earlier script that passed, if the lesson's last one does not.
   */
  script?: string;
}

/**
 * Database is a database as the metastore view shows it.
 */
export interface MetastoreDatabase {
  name: string;
  location: string;
  tables?: MetastoreTable[];
}

export interface MetastoreOutput {
  databases: MetastoreDatabase[];
}

/**
 * Partition is a partition as the metastore view shows it.
 */
export interface MetastorePartition {
  name: string;
  location: string;
  customLocation?: boolean;
  format: string;
  files: number;
  columns?: Column[];
  mismatch?: Mismatch;
}

/**
 * Table is a table or view as the metastore view shows it.
 */
export interface MetastoreTable {
  name: string;
  kind: "managed" | "external" | "view" | "temporary";
  dropEffect: string;
  location?: string;
  format?: string;
  columns: Column[];
  bucketing?: string;
  layout?: string;
  partitionCount?: number;
  mismatches?: Mismatch[];
  mismatchCount?: number;
}

/**
 * Mismatch is a disagreement between the metastore and the files.
 */
export interface Mismatch {
  kind: MismatchKind;
  label: string;
  message: string;
  table: string;
  path: string;
}

/**
 * MismatchKind sorts the disagreements.
 */
export type MismatchKind = "unregistered" | "missing" | "stray" | "nested" | "bucketing";

/**
 * MissedTask counts those who missed a task.
 */
export interface MissedTask {
  lesson: string;
  task: string;
  students: number;
  /**
   * Feedback is what most of them were told.
   */
  feedback: string;
}

/**
 * Kind is what a node is to Hive.
 */
export type NodeKind = "directory" | "database" | "table" | "partition" | "file" | "bucket" | "slot" | "rest";

/**
 * Note is a diag.Note.
 */
export interface Note {
  id: string;
  level: Level;
  message: string;
  span?: Span;
  path?: string;
  lesson?: string;
  fixes?: Fix[];
}

export interface Obstacle {
  strategy: Strategy;
  title: string;
  reason: string;
  fix?: Fix;
}

/**
 * Offer is a repair that works, or the reason that there is none.
 */
export interface Offer {
  repair?: Repair;
  /**
   * Untried marks a repair on a large table, which is to be asked for again once it is chosen.
   */
  untried?: boolean;
  refusal?: string;
}

export interface OpenInput {
  hive?: HiveVersion;
  exact?: boolean;
  /**
   * Samples puts the playground's sample files on both disks.
   */
  samples?: boolean;
}

export interface OpenLinkInput {
  link: string;
}

export interface OpenOutput {
  lab: string;
  status: Status;
}

export interface Opened {
  status: Status;
  title: string;
  script: string;
}

/**
 * Order is the order of an answer's rows. Rows that tie may come in any.
 */
export interface Order {
  ties?: Tie[];
  digest: string;
}

export interface OutlineInput {
  script: string;
}

export interface OutlineOutput {
  statements?: Span[];
  roles?: RoleSpan[];
  /**
   * Passed is the prose, printed output and syntax patterns, which do not run.
   */
  passed?: Span[];
  /**
   * ShellSteps are among the statements too.
   */
  shellSteps?: Span[];
}

/**
 * Part is a stretch of a lesson. The ID of a task or prediction is that of a task of the exercise.
 */
export interface Part {
  kind: PartKind;
  id?: string;
  body?: ProseNode[];
  /**
   * Starter is added to the editor when the task is reached.
   */
  starter?: string;
  hints?: ProseNode[][];
  options?: PredictionOption[];
  explanation?: ProseNode[];
}

/**
 * PartKind tells prose from the two things that a learner does.
 */
export type PartKind = "prose" | "task" | "prediction";

export interface PartitionsInput {
  table: string;
  offset?: number;
  limit?: number;
}

export interface PartitionsOutput {
  partitions?: MetastorePartition[];
  total: number;
}

/**
 * Picture shows a task's goal.
 */
export interface Picture {
  nodes?: Ghost[];
  columns?: string[];
  rows?: Cell[][];
  /**
   * Notes say what cannot be drawn.
   */
  notes?: string[];
}

/**
 * Piece is a run of a line's bytes, with control characters spelt out.
 */
export interface Piece {
  kind: "field" | "delimiter" | "lineEnd" | "extra" | "skipped";
  text: string;
}

export interface PlaceInput {
  disk: Disk;
  path: string;
}

/**
 * Tree is a plan as it is shown.
 */
export interface PlanNode {
  title: string;
  detail?: string;
  /**
   * Rows is how many left this step, or nil if the plan was not run.
   */
  rows?: number;
  children?: PlanNode[];
}

/**
 * Option is a possible answer to a prediction. It is right if the engine's answer is Value.
 */
export interface PredictionOption {
  label: ProseNode[];
  value: string;
}

/**
 * Node is a piece of prose. Prose is a tree of these, and never HTML.
 */
export interface ProseNode {
  /**
   * Kind is a block: paragraph, heading, aside, list, numbered, item, table, header, row or cell;
   * a block of Text: example (HiveQL that runs on a click), sql (HiveQL that does not) or listing;
   * a run: text, break, emphasis, strong or code; or one with a Target: link, lesson, term, manual, path, localPath or
   * image (whose Target is a data: address, and whose Text describes it).
   */
  kind: string;
  text?: string;
  /**
   * Target is an address, a slug, a term or a path, by kind.
   */
  target?: string;
  role?: "partition" | "bucket";
  /**
   * Start is the number of a numbered list's first item, if that is not 1.
   */
  start?: number;
  children?: ProseNode[];
}

/**
 * QueryCost is what one query would read.
 */
export interface QueryCost {
  query: string;
  files: number;
  bytes: number;
  share: number;
  explanation?: string;
  problem?: string;
  joins?: JoinCost[];
  shuffledBytes?: number;
}

/**
 * ReadState is how much of a file or directory was read. The values are those of the JSON.
 */
export type ReadState = "read" | "partly" | "skipped";

/**
 * Reads is what a statement read. Its methods work on nil, which is nothing.
 */
export interface Reads {
  scans: Scan[];
}

/**
 * Refusal is the body of every reply whose status is not 200.
 */
export interface Refusal {
  message: string;
}

/**
 * Repair is HiveQL that mends a mismatch.
 */
export interface Repair {
  label: string;
  script: string;
  /**
   * Remark says what else it does.
   */
  remark?: string;
}

export interface RepairInput {
  table: string;
  /**
   * Path is the mismatch's.
   */
  path: string;
  /**
   * Chosen has the repair tried however long that takes.
   */
  chosen?: boolean;
}

export interface ResetInput {
  samples?: boolean;
}

/**
 * Report is a Result as JSON, for the command and the site alike.
 */
export interface Result {
  /**
   * ID is for `rows` and other requests about this result. Only recent results are kept.
   */
  id: number;
  statement: Span;
  /**
   * Title is like "INSERT OVERWRITE staff".
   */
  title: string;
  /**
   * Summary is like "5 rows → 2 new partitions, 1 replaced".
   */
  summary: string;
  milliseconds: number;
  columns?: Column[];
  /**
   * Rows is the first page.
   */
  rows?: Cell[][];
  rowCount?: number;
  /**
   * PlainText says that the rows are lines of text, to be shown without a grid.
   */
  plainText?: boolean;
  error?: StatementError;
  notes?: Note[];
  /**
   * Changes holds the first changes; ChangeCount counts them all.
   */
  changes?: ChangeSet;
  changeCount?: number;
  written?: Written;
  reads?: Reads;
  plan?: PlanNode;
  joins?: Join[];
  /**
   * Job is left out if the statement runs no query, or Hive answers it from the metastore.
   */
  job?: Job;
  /**
   * Step is the step of the timeline that the statement made. A failed one makes none.
   */
  step?: number;
}

/**
 * resultInput names a recent result.
 */
export interface ResultInput {
  result: number;
}

export interface RevertInput {
  step: number;
}

export interface Review {
  /**
   * Passed lists the tasks that the attempt solved.
   */
  passed?: string[];
  /**
   * Task is the first that is still open, and Misses says how the attempt differs from its goal.
   */
  task?: string;
  misses?: string[];
  advice?: string;
  /**
   * Lost says that the attempt also lacks what the task before had built.
   */
  lost?: boolean;
  /**
   * Later holds the misses of the other open tasks of an assignment, in which any task may be skipped.
   */
  later?: {
    [k: string]: string[];
  };
  /**
   * Script is what passed. Run from the lesson's start, it passes again.
   */
  script?: string;
  /**
   * Restored is the whole script with the earlier steps that it has lost.
   */
  restored?: string;
}

/**
 * Role is the part that a column plays in its table's layout. The values are those of the JSON.
 */
export type Role = "partition" | "bucket";

export interface RoleSpan {
  from: number;
  to: number;
  role: Role;
}

/**
 * Route is the way from a row's keys to its place.
 */
export interface Route {
  table: string;
  keys?: RouteKey[];
  hashVersion?: 1 | 2;
  chains?: RouteChain[];
  /**
   * Path is where the row goes. It is absent if there is no row.
   */
  path?: string;
  line?: number;
  stored?: Piece[];
  remark?: string;
}

/**
 * Chain is the steps from one partition column, or from the bucket columns, to a name.
 */
export interface RouteChain {
  role: Role;
  steps: RouteStep[];
}

/**
 * routeInput names a path or a line of a file, or else gives a table and a row's values, with the path if it was written there.
 */
export interface RouteInput {
  path?: string;
  line?: number;
  table?: string;
  values?: {
    [k: string]: Cell;
  };
  hashVersion?: 1 | 2;
}

/**
 * Key is a column that decides a row's place, and the value used.
 */
export interface RouteKey {
  column: Column;
  value: Cell;
}

/**
 * Step is one box of a chain.
 */
export interface RouteStep {
  text: string;
  caption: string;
}

/**
 * Row is a row of an answer that the other version lacks, or has elsewhere.
 */
export interface Row {
  /**
   * from 1
   */
  number: number;
  cells: Cell[];
}

/**
 * RowSet is some rows in any order. The digest decides whether two are equal, and the rows say how they differ.
 */
export interface RowSet {
  count: number;
  digest?: string;
  rows?: Cell[][];
}

export interface RowsInput {
  result: number;
  offset: number;
  limit: number;
}

export interface RowsOutput {
  rows?: Cell[][];
}

export interface RunInput {
  script: string;
  /**
   * Range runs only the statements that it touches; an empty range is the statement at the cursor.
   */
  range?: Span;
  keepGoing?: boolean;
  /**
   * Step runs the one statement that follows what has just run of the script, or its first.
   */
  step?: boolean;
  /**
   * Name is set for a script that stays the same one whatever its text, as a lesson's or an embedded block's does.
   */
  name?: string;
  /**
   * Lineage stays the same while an editor's text is edited, and changes when it is replaced. An earlier run of another
   * lineage that the script only resembles is named before it is undone.
   */
  lineage?: string;
  /**
   * Rerun first undoes the script's own earlier run, if the script runs from its top. Where other work would go with
   * that, "ask" runs nothing and answers with `losses`.
   */
  rerun?: "ask" | "always";
  /**
   * Checkpoints sends the page a checkpoint as each statement but the last finishes.
   */
  checkpoints?: boolean;
  /**
   * PageRows is the rows in each result's first page; 200 if absent.
   */
  pageRows?: number;
  /**
   * Abridge leaves the rows, changes and plans out of most results of a long script.
   */
  abridge?: boolean;
  /**
   * NoSteps leaves the timeline's steps out of the status, for a caller that draws none.
   */
  noSteps?: boolean;
}

export interface RunOutput {
  results: Result[];
  /**
   * Abridged holds the ids of the results that were abridged. The operation `result` gives each whole.
   */
  abridged?: number[];
  status: Status;
  /**
   * Next is the statement after the last one run, for stepping.
   */
  next?: Span;
  /**
   * Losses names the other work that a rerun would undo. It is present only when nothing was run.
   */
  losses?: string[];
  /**
   * Undone is present if an earlier run was undone first.
   */
  undone?: UndoneRun;
}

/**
 * Table is a script that makes a sample table under every Hive version.
 */
export interface SampleTable {
  name: string;
  description: string;
  script: string;
}

export interface SamplesOutput {
  samples: SampleTable[];
}

/**
 * ScanReads is what a query read of one table.
 */
export interface Scan {
  table: string;
  partitions?: Share;
  buckets?: Share;
  stripes?: Share;
  deltas?: Share;
  files: Share;
  bytes: Share;
  columns?: string[];
  skippedColumns?: string[];
  /**
   * PrunedByJoin counts the partitions that the keys of a join ruled out.
   */
  prunedByJoin?: number;
  /**
   * Explanation is the condition that pruned, or the reason that none could.
   */
  explanation?: string;
}

export interface ScriptOutput {
  script: string;
}

/**
 * Section is a term of the glossary or a box of the cheat sheet.
 */
export interface Section {
  title: string;
  body?: ProseNode[];
}

/**
 * Share is how many of something were read, out of how many.
 */
export interface Share {
  read: number;
  total: number;
}

/**
 * Span is a range of UTF-16 offsets.
 */
export interface Span {
  from: number;
  to: number;
}

/**
 * StageKind is what the tasks of a stage are.
 */
export type StageKind = "map" | "reduce" | "merge" | "fetch" | "local";

/**
 * Error is a diag.Error.
 */
export interface StatementError {
  code?: number;
  kind: string;
  message: string;
  hint?: string;
  line: number;
  column: number;
  span: Span;
  lesson?: string;
  fixes?: Fix[];
}

export interface Status {
  hive: HiveVersion;
  engine: string;
  exact: boolean;
  database: string;
  /**
   * Step is the step whose state is current. The first step of a new lab is 0.
   */
  step: number;
  firstStep: number;
  lastStep: number;
  /**
   * Steps holds up to 200 steps around the current one.
   */
  steps: Step[];
  /**
   * Revision changes whenever the state or the marks on the tree do.
   */
  revision: number;
}

export interface Step {
  /**
   * Number grows by one with each step.
   */
  number: number;
  title: string;
  /**
   * Tally is like "+4 ~2".
   */
  tally?: string;
  statement?: string;
}

/**
 * Strategy is how a join's rows meet. The values are those of the JSON.
 */
export type Strategy = "shuffle" | "map" | "bucket-map" | "sort-merge";

/**
 * Stripe is an ORC stripe or a Parquet row group.
 */
export interface Stripe {
  rows: number;
  bytes: number;
  columns: StripeColumn[];
}

/**
 * StripeColumn is one column's size and bounds in a stripe.
 */
export interface StripeColumn {
  name: string;
  bytes: number;
  min?: string;
  max?: string;
}

/**
 * Student is a submission with its marks.
 */
export interface Student {
  name: string;
  source: string;
  problem?: string;
  points: number;
  lessons: MarkedLesson[];
}

/**
 * File is a file that a teacher gave, or that was found in a folder. Its path has slashes, and ends in one for an empty folder.
 */
export interface SubmittedFile {
  path: string;
  bytes?: string;
  /**
   * Problem says why the bytes could not be had.
   */
  problem?: string;
  /**
   * Named marks a file that was given by itself, and so gets a row whatever it is.
   */
  named?: boolean;
}

/**
 * Suggestion is the layout that the advisor recommends.
 */
export interface Suggestion {
  layout: Layout;
  reason: string;
  /**
   * Distinct has the number of different values in each column that can be a key.
   */
  distinct: {
    [k: string]: number;
  };
  /**
   * MadeUp is how many rows were made up, if the table has none of its own.
   */
  madeUp?: number;
}

export interface TableOutline {
  name: string;
  columns: Column[];
  location: string;
  buckets?: number;
  sorted?: boolean;
}

/**
 * tableQuestion is what the advisor is told of a table.
 */
export interface TableQuestion {
  table: string;
  /**
   * ProjectedBytes is the size that the table's rows stand for; absent for their real size.
   */
  projectedBytes?: number;
  /**
   * Queries are WHERE conditions, or whole SELECT statements on the table.
   */
  queries?: string[];
  /**
   * Distinct gives some columns a number of different values, for the rows that are made up if the table has none.
   */
  distinct?: {
    [k: string]: number;
  };
}

export interface TablesOutput {
  tables: TableOutline[];
}

/**
 * Goal is all that judging needs to know of a task's solution.
 */
export interface TaskGoal {
  /**
   * Findings has one for each of the task's checks.
   */
  findings?: Finding[];
  /**
   * Second has them on the second data set, which is the variant of that number. Without any, there is no such set.
   */
  second?: Finding[];
  variant?: number;
  /**
   * Undoes names an earlier task whose work this one takes away. A script must do that work first, or doing nothing would pass.
   */
  undoes?: string;
  /**
   * Undone says that later solutions take this task's work away.
   */
  undone?: boolean;
  /**
   * MendedBy names the task that makes this one's refused statement run. A script that does that has no refusal left to show.
   */
  mendedBy?: string;
  /**
   * Picture and Answer are kept only in an assignment. Otherwise they are worked out when asked for.
   */
  picture?: Picture;
  answer?: string;
}

export interface TaskInput {
  exercise: Exercise;
  /**
   * Block starts the tasks where the script of this name began, in place of the exercise's files and setup.
   */
  block?: string;
  task: string;
}

export interface TextOutput {
  text: string;
}

/**
 * Tie is the rows from one place up to another.
 */
export interface Tie {
  from: number;
  to: number;
}

export interface TreeInput {
  disk: Disk;
  /**
   * Expanded is the user's choices by path. Other directories open by themselves when small or just changed.
   */
  expanded?: {
    [k: string]: boolean;
  };
  /**
   * Filter keeps the paths that contain this text, and their parents.
   */
  filter?: string;
  offset?: number;
  limit?: number;
  /**
   * Reveal opens this path's parents, and answers with its `index`.
   */
  reveal?: string;
}

/**
 * Node is one line of the tree.
 */
export interface TreeNode {
  path: string;
  name: string;
  kind: NodeKind;
  level: number;
  position: number;
  siblings: number;
  expandable?: boolean;
  expanded?: boolean;
  bytes?: number;
  rows?: number;
  share?: number;
  table?: string;
  tags?: string[];
  change?: ChangeKind;
  from?: string;
  read?: ReadState;
  readReason?: string;
  mismatch?: Mismatch;
  /**
   * Inherited says that its parent has the same Change or Read.
   */
  inherited?: boolean;
  /**
   * Keys names the first rows of a small file or closed partition, each by its bucket key or its first value.
   */
  keys?: string[];
  /**
   * GoneKeys lists the places in Keys of the rows that a later write has deleted.
   */
  goneKeys?: number[];
  /**
   * Into is the directory that the step's compaction folded it into.
   */
  into?: string;
  /**
   * Obsolete says that a newer base or delta has taken its place.
   */
  obsolete?: boolean;
}

export interface TreePage {
  nodes?: TreeNode[];
  total: number;
  index?: number;
}

export interface UndoneRun {
  /**
   * First and Last are the numbers of the oldest and the newest step that was undone.
   */
  first: number;
  last: number;
  /**
   * Scripts names the scripts that had work undone.
   */
  scripts?: string[];
  /**
   * Losses names the other work that went with the run.
   */
  losses?: string[];
}

/**
 * Unit is what a Limit or an Ask counts.
 */
export type Unit = "partition" | "file" | "byte" | "row" | "row-per-file";

/**
 * vocabulary is HiveQL's words, for highlighting.
 */
export interface Vocabulary {
  keywords: string[];
  types: string[];
}

/**
 * Map is part of HDFS by size.
 */
export interface WarehouseMap {
  root: MapNode;
  buckets?: Bar[];
  bucketCount?: number;
  /**
   * AllBuckets adds the buckets up.
   */
  allBuckets?: Bar;
  findings?: string[];
}

export interface WorkspaceInput {
  title?: string;
  script: string;
}

export interface Written {
  table: string;
  columns: Column[];
  rows: WrittenRow[];
  rowCount: number;
}

export interface WrittenRow {
  cells: Cell[];
  path: string;
  shortPath: string;
}
