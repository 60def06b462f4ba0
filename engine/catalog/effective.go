package catalog

// Settings that the engine reads in more than one place.
const (
	CompressionCodec     = "mapreduce.output.fileoutputformat.compress.codec"
	DefaultPartitionName = "hive.exec.default.partition.name"
	DynamicPartition     = "hive.exec.dynamic.partition"
	DynamicPartitionMode = "hive.exec.dynamic.partition.mode"
	ExecutionEngine      = "hive.execution.engine"
	MapredMode           = "hive.mapred.mode"
	MaxCreatedFiles      = "hive.exec.max.created.files"
	MaxDynamicPartitions = "hive.exec.max.dynamic.partitions"
	MaxPartitionsPerNode = "hive.exec.max.dynamic.partitions.pernode"
	RecursiveInput       = "mapreduce.input.fileinputformat.input.dir.recursive"
	Reducers             = "mapreduce.job.reduces"
)

// settingHelp lists every setting that has an effect here. SET says of any other that it has none.
var settingHelp = map[string]string{
	CompressionCodec:     "The codec of compressed text output.",
	DefaultPartitionName: "The directory name for a dynamic partition value that is NULL or empty.",
	DynamicPartition:     "Whether an INSERT may take partition values from its rows.",
	DynamicPartitionMode: "`strict` demands at least one static partition value; `nonstrict` lets all be dynamic.",
	ExecutionEngine:      "`mr` writes a file for every bucket, even an empty one; `tez` leaves the empty ones out.",
	MapredMode:           "`strict` turns every strict check on, and `nonstrict` turns them all off.",
	MaxCreatedFiles:      "The most files that one statement may write.",
	MaxDynamicPartitions: "The most partitions that one dynamic insert may write.",
	MaxPartitionsPerNode: "The most partitions that one task of a dynamic insert may write.",
	RecursiveInput:       "Whether a query also reads the directories inside a table or partition.",
	Reducers:             "The number of reducers, and so of files, after a shuffle. -1 lets Hive choose.",

	"hive.compute.query.using.stats":                 "Whether `count(*)` is answered from the metastore's statistics, without reading files.",
	"hive.concatenate.external.table":                "Whether CONCATENATE works on an external table.",
	"hive.conf.validation":                           "Whether SET refuses an unknown `hive.` name or a value of the wrong type.",
	"hive.constraint.notnull.enforce":                "Whether an INSERT checks NOT NULL constraints.",
	"hive.exec.dynamic.partition.type.conversion":    "Whether a dynamic partition value is cast to its column's type before it names a directory.",
	"hive.exec.schema.evolution":                     "Whether ALTER TABLE refuses to drop or reorder the columns of an ORC table, or to change its format.",
	"hive.optimize.sort.dynamic.partition.threshold": "With 0 or 1, a dynamic insert sends each partition's rows to one reducer.",
	"hive.fetch.task.conversion":                     "Whether a simple SELECT reads its files directly, with no job: `more`, `minimal` or `none`.",
	"hive.fetch.task.conversion.threshold":           "The most bytes that a SELECT reads without a job.",
	"hive.remove.orderby.in.subquery":                "Whether ORDER BY without LIMIT is dropped from subqueries and views.",
	"hive.support.quoted.identifiers":                "With `none`, a name in backticks in a SELECT list is a regular expression for columns.",
	"hive.groupby.orderby.position.alias":            "Whether a number in GROUP BY or ORDER BY means a column of the SELECT list.",
	"hive.limit.query.max.table.partition":           "The most partitions of a table that one query may read. -1 is no limit.",
	"hive.auto.convert.join":                         "Whether a join with a small side runs in the mappers. When off, reducers decide the files.",
	"hive.cbo.enable":                                "Whether the cost-based optimiser rewrites queries.",
	"hive.exec.reducers.bytes.per.reducer":           "The bytes of input for which Hive starts one more reducer.",
	"hive.exec.reducers.max":                         "The most reducers that Hive chooses by itself.",
	"hive.local.time.zone":                           "The time zone of `current_timestamp`, and on Hive 4 of `unix_timestamp` and `from_unixtime`.",
	"hive.datetime.formatter":                        "`SIMPLE` gives Hive 4 the older, lenient date patterns.",
	"hive.strict.timestamp.conversion":               "Whether casts between numbers and dates or timestamps are refused.",
	"hive.int.timestamp.conversion.in.seconds":       "Whether a whole number cast to a timestamp counts seconds, and not milliseconds.",
	"hive.default.fileformat":                        "The format of a table that has no `STORED AS`.",
	"hive.default.fileformat.managed":                "The format of a managed table that has no `STORED AS`.",
	"hive.default.nulls.last":                        "Whether ascending order puts NULLs last.",
	"hive.error.on.empty.partition":                  "Whether a dynamic insert that writes no rows fails.",
	"hive.exec.compress.output":                      "Whether an INSERT compresses the text files that it writes.",
	"hive.exec.drop.ignorenonexistent":               "Whether dropping something that is not there succeeds without `IF EXISTS`.",
	"hive.fileformat.check":                          "Whether LOAD checks that files are in the table's format.",
	"hive.groupby.position.alias":                    "Whether a number in GROUP BY means a column of the SELECT list.",
	"hive.merge.mapfiles":                            "Whether small files from a MapReduce job without reducers are merged.",
	"hive.merge.mapredfiles":                         "Whether small files from a MapReduce job's reducers are merged.",
	"hive.merge.size.per.task":                       "The size in bytes that merged files aim for.",
	"hive.merge.smallfiles.avgsize":                  "Files are merged when their average size in bytes is below this.",
	"hive.merge.tezfiles":                            "Whether small files from a Tez job are merged.",
	"hive.msck.path.validation":                      "What MSCK does with a directory that is not named `column=value`: `throw`, `skip` or `ignore`.",
	"hive.optimize.sort.dynamic.partition":           "Whether a dynamic insert sends each partition's rows to one reducer.",
	"hive.orderby.position.alias":                    "Whether a number in ORDER BY means a column of the SELECT list.",
	"hive.stats.autogather":                          "Whether an INSERT records its row count in the metastore.",
	"hive.strict.checks.bucketing":                   "Whether LOAD refuses to copy files as they are into a bucketed table.",
	"hive.strict.checks.cartesian.product":           "Whether a join without a condition is refused.",
	"hive.strict.checks.large.query":                 "Whether a scan of every partition, or ORDER BY without LIMIT, is refused.",
	"hive.strict.checks.no.partition.filter":         "Whether a query on a partitioned table must filter on a partition column.",
	"hive.strict.checks.orderby.no.limit":            "Whether ORDER BY without LIMIT is refused.",
	"hive.strict.checks.type.safety":                 "Whether comparing a BIGINT with a STRING or DOUBLE is refused.",
	"hive.tez.bucket.pruning":                        "Whether Tez reads only the buckets that a condition on the bucket column can match.",
	"hive.typecheck.on.insert":                       "Whether values in a PARTITION clause are checked and normalised to the column's type.",
	"hive.variable.substitute":                       "Whether `${name}` is replaced before a statement is read.",

	"hive.metastore.disallow.incompatible.col.type.changes": "Whether ALTER TABLE refuses to give a column a type that its old values cannot take.",
}
