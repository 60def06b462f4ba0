import java.io.*;
import java.nio.file.Files;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import org.apache.hadoop.fs.*;
import org.apache.hadoop.fs.permission.FsPermission;

/**
 * The local disk, standing in for HDFS. Like HDFS it lists names in order and never renames onto a file. Unlike
 * Hadoop's own class it starts no chmod or ls process, which would take most of a statement's time.
 */
public class QuickDisk extends LocalFileSystem {
  public QuickDisk() {
    super(new Raw());
  }

  @Override
  public boolean rename(Path from, Path to) throws IOException {
    return !isFile(to) && super.rename(from, to);
  }

  static class Raw extends RawLocalFileSystem {
    /** Every job ships Hive's own 40 MB jar to its tasks. They run in this process, so an empty one will do. */
    @Override
    public File pathToFile(Path path) {
      boolean hiveJar = path.toString().matches(".*/hive-exec/[^/]*/hive-exec.*\\.jar");
      return hiveJar ? new File("conf/empty.jar").getAbsoluteFile() : super.pathToFile(path);
    }

    @Override
    public FileStatus getFileStatus(Path path) throws IOException {
      File file = pathToFile(path);
      if (!file.exists()) throw new FileNotFoundException("File " + path + " does not exist");
      String mode = PosixFilePermissions.toString(Files.getPosixFilePermissions(file.toPath()));
      return new FileStatus(file.length(), file.isDirectory(), 1, getDefaultBlockSize(path), file.lastModified(), 0,
          FsPermission.valueOf("-" + mode), System.getProperty("user.name"), "hive", makeQualified(path));
    }

    @Override
    public FileStatus[] listStatus(Path path) throws IOException {
      FileStatus[] entries = super.listStatus(path);
      Arrays.sort(entries);
      return entries;
    }

    @Override
    public void setPermission(Path path, FsPermission mode) throws IOException {
      String letters = mode.getUserAction().SYMBOL + mode.getGroupAction().SYMBOL + mode.getOtherAction().SYMBOL;
      Files.setPosixFilePermissions(pathToFile(path).toPath(), PosixFilePermissions.fromString(letters));
    }

    @Override
    public void setOwner(Path path, String user, String group) {}
  }
}
