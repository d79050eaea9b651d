import com.sun.management.OperatingSystemMXBean;
import com.sun.source.util.JavacTask;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles sources in memory until it is killed. It never runs their code.
 *
 * <p>A field is a four-byte length and that many bytes. A request is one field, the source. A reply is the
 * JVM's CPU time so far in nanoseconds, the first error, the main class, a name and the code for each class,
 * and an empty field.
 */
public final class CompileServer {
    private static final List<String> OPTIONS = Arrays.asList("-proc:none", "-implicit:none", "-nowarn", "-Xlint:none");

    private final Map<String, ByteArrayOutputStream> classes = new TreeMap<>();
    private String complaint = "";
    private String mainClass = "";
    private int mainRank = 0;

    public static void main(String[] args) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, Collections.emptyList());
        DataInputStream in = new DataInputStream(System.in);
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(System.out));
        while (true) {
            byte[] source = new byte[in.readInt()];
            in.readFully(source);
            CompileServer job = new CompileServer();
            try {
                job.compile(compiler, files, new String(source, StandardCharsets.UTF_8));
            } catch (RuntimeException | StackOverflowError crash) {
                job.complaint = "javac crashed: " + crash;
            }
            job.reply(out);
        }
    }

    private void compile(JavaCompiler compiler, JavaFileManager files, String source) throws IOException {
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        List<JavaFileObject> sources = Collections.singletonList(sourceFile(source));
        JavacTask task = (JavacTask) compiler.getTask(new StringWriter(), inMemory(files), diagnostics, OPTIONS, null, sources);
        Iterable<? extends Element> types = task.analyze();
        if ((complaint = firstError(diagnostics)).isEmpty()) {
            findMain(task.getElements(), types);
            task.generate();
            complaint = firstError(diagnostics);
        }
        if (complaint.isEmpty() && mainClass.isEmpty()) {
            complaint = "no class has a method public static void main(String[])";
        }
    }

    private static String firstError(DiagnosticCollector<JavaFileObject> diagnostics) {
        for (Diagnostic<?> diagnostic : diagnostics.getDiagnostics()) {
            if (diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                return "line " + diagnostic.getLineNumber() + ": " + diagnostic.getMessage(Locale.ROOT).replaceAll("\\s+", " ");
            }
        }
        return "";
    }

    /** Prefers a top-level class to a nested one, then a public class, then one named Main, then the first. */
    private void findMain(Elements elements, Iterable<? extends Element> candidates) {
        for (TypeElement type : ElementFilter.typesIn(candidates)) {
            int rank = 1
                    + (type.getNestingKind().isNested() ? 0 : 4)
                    + (type.getModifiers().contains(Modifier.PUBLIC) ? 2 : 0)
                    + (type.getSimpleName().contentEquals("Main") ? 1 : 0);
            if (rank > mainRank && ElementFilter.methodsIn(elements.getAllMembers(type)).stream().anyMatch(CompileServer::isMain)) {
                mainRank = rank;
                mainClass = elements.getBinaryName(type).toString();
            }
            findMain(elements, type.getEnclosedElements());
        }
    }

    private static boolean isMain(ExecutableElement method) {
        return method.getSimpleName().contentEquals("main")
                && method.getModifiers().containsAll(Arrays.asList(Modifier.PUBLIC, Modifier.STATIC))
                && method.getParameters().size() == 1
                && method.getParameters().get(0).asType().toString().matches("java\\.lang\\.String(\\[]|\\.\\.\\.)");
    }

    private static JavaFileObject sourceFile(String source) {
        return new SimpleJavaFileObject(URI.create("memory:///Main.java"), JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return source;
            }

            /** Lets the public class have any name. */
            @Override
            public boolean isNameCompatible(String name, Kind kind) {
                return kind == Kind.SOURCE && !name.endsWith("-info");
            }
        };
    }

    private JavaFileManager inMemory(JavaFileManager files) {
        return new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
                return new SimpleJavaFileObject(URI.create("memory:///output.class"), kind) {
                    @Override
                    public OutputStream openOutputStream() {
                        return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
                    }
                };
            }
        };
    }

    private void reply(DataOutputStream out) throws IOException {
        long cpu = ((OperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getProcessCpuTime();
        write(out, Long.toString(cpu));
        write(out, complaint);
        write(out, mainClass);
        for (Map.Entry<String, ByteArrayOutputStream> entry : classes.entrySet()) {
            write(out, entry.getKey());
            write(out, entry.getValue().toByteArray());
        }
        write(out, "");
        out.flush();
    }

    private static void write(DataOutputStream out, String text) throws IOException {
        write(out, text.getBytes(StandardCharsets.UTF_8));
    }

    private static void write(DataOutputStream out, byte[] field) throws IOException {
        out.writeInt(field.length);
        out.write(field);
    }
}
