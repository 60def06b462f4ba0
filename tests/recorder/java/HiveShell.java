import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.util.*;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.metastore.IMetaStoreClient;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.Schema;
import org.apache.hadoop.hive.ql.metadata.Hive;
import org.apache.hadoop.hive.ql.processors.*;
import org.apache.hadoop.hive.ql.session.SessionState;

/**
 * Runs Apache Hive in one process. Each input line is a statement as a JSON string, {file, kind} to read a binary
 * file's rows, or null to start again with an empty metastore and a new session.
 * Each output line is a JSON result. Settings come from hive-site.xml.
 * Reflection covers the methods whose owners differ between Hive 2, 3 and 4.
 */
public class HiveShell {
  public static void main(String[] unused) throws Exception {
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, "UTF-8");
    System.setOut(System.err);
    ObjectMapper json = new ObjectMapper();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
    try {
      Transactions.install(new HiveConf(SessionState.class));
      for (String line; (line = in.readLine()) != null; ) {
        out.println(json.writeValueAsString(serve(json.readValue(line, Object.class))));
      }
    } catch (Throwable thrown) {
      thrown.printStackTrace();
    }
    Runtime.getRuntime().halt(0); // Hive's threads would keep the process alive.
  }

  static Map<String, Object> serve(Object request) throws Exception {
    if (request == null) return startAgain();
    if (request instanceof String) return answer(((String) request).trim());
    Map<?, ?> file = (Map<?, ?>) request;
    return Collections.singletonMap("rows", FileRows.read((String) file.get("kind"), (String) file.get("file")));
  }

  static Map<String, Object> startAgain() throws Exception {
    if (SessionState.get() != null) SessionState.get().close();
    HiveConf conf = new HiveConf(SessionState.class);
    SessionState.start(new SessionState(conf));
    IMetaStoreClient metastore = Hive.get(conf).getMSC();
    for (String database : metastore.getAllDatabases()) {
      for (String table : metastore.getAllTables(database)) metastore.dropTable(database, table, false, true);
      if (!database.equals("default")) metastore.dropDatabase(database, false, true, true);
    }
    Transactions.forget();
    forgetStatistics();
    return Collections.emptyMap();
  }

  /** The metastore caches the statistics of sets of partitions by name, and would give one script those of another's tables. */
  static void forgetStatistics() throws Exception {
    Class<?> cache = Class.forName("org.apache.hadoop.hive.metastore.AggregateStatsCache");
    java.lang.reflect.Field instance = cache.getDeclaredField("self"), entries = cache.getDeclaredField("cacheStore");
    instance.setAccessible(true);
    entries.setAccessible(true);
    if (instance.get(null) != null) ((Map<?, ?>) entries.get(instance.get(null))).clear();
  }

  static Map<String, Object> answer(String sql) throws Exception {
    SessionState session = SessionState.get();
    ByteArrayOutputStream printed = new ByteArrayOutputStream(), log = new ByteArrayOutputStream();
    redirect(session, "out", printed);
    redirect(session, "info", log);
    redirect(session, "err", log);
    Map<String, Object> result = new LinkedHashMap<>();
    Thread worker = sql.matches("(?is)alter\\s.*\\s(and\\s+wait|concatenate).*") ? Transactions.workMeanwhile() : new Thread();
    try {
      run(sql, session.getConf(), result);
    } catch (Throwable thrown) {
      Throwable cause = thrown instanceof InvocationTargetException ? thrown.getCause() : thrown;
      boolean refusal = cause.getClass().getSimpleName().equals("CommandProcessorException");
      result.put("code", refusal ? call(cause, "getResponseCode") : -1);
      result.put("error", refusal ? String.valueOf(cause.getMessage()) : cause.toString());
      if (!refusal) cause.printStackTrace();
    }
    worker.interrupt();
    worker.join();
    if (sql.matches("(?is)alter\\s.*\\s(compact|concatenate).*")) Transactions.compact();
    result.put("printed", printed.toString("UTF-8"));
    result.put("log", log.toString("UTF-8"));
    return result;
  }

  static void run(String sql, HiveConf conf, Map<String, Object> result) throws Exception {
    String[] words = sql.split("\\s+");
    CommandProcessor processor = CommandProcessorFactory.get(words, conf);
    boolean query = processor.getClass().getSimpleName().endsWith("Driver");
    try {
      Object response = processor.run(query ? sql : sql.substring(words[0].length()).trim());
      boolean hasCode = Arrays.stream(response.getClass().getMethods()).anyMatch(m -> m.getName().equals("getResponseCode"));
      if (hasCode && !call(response, "getResponseCode").equals(0)) {
        result.put("code", call(response, "getResponseCode"));
        result.put("error", String.valueOf(call(response, "getErrorMessage")));
      } else if (query) {
        fetch(processor, result);
      }
    } finally {
      if (query) call(processor, "close");
    }
  }

  static void fetch(Object driver, Map<String, Object> result) throws Exception {
    List<String> rows = new ArrayList<>(), columns = new ArrayList<>(), page = new ArrayList<>();
    while ((Boolean) driver.getClass().getMethod("getResults", List.class).invoke(driver, page)) {
      rows.addAll(page);
      page.clear();
    }
    Schema schema = (Schema) call(driver, "getSchema");
    if (schema != null && schema.isSetFieldSchemas())
      for (FieldSchema field : schema.getFieldSchemas()) columns.add(field.getName() + " " + field.getType());
    result.put("columns", columns);
    result.put("rows", rows);
  }

  static void redirect(SessionState session, String name, OutputStream to) throws Exception {
    java.lang.reflect.Field stream = SessionState.class.getField(name);
    stream.set(session, stream.getType().getConstructor(OutputStream.class, boolean.class, String.class).newInstance(to, true, "UTF-8"));
  }

  static Object call(Object target, String method) throws Exception {
    return target.getClass().getMethod(method).invoke(target);
  }
}
