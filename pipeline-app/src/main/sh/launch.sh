# Sourced by both launchers, which set root, jar and classes. It ends by becoming Java.
# shellcheck shell=bash

java=${JAVA_HOME:+$JAVA_HOME/bin/}java

# Class-data sharing: one small run records the classes that a check loads, and later starts map them in.
archive_classes() {
  local output version
  for output in '```json\n{\"summary\": \"Fine.\", \"risk_level\": \"low\", \"issues\": []}\n```' \
    'Sure: {summary: \"Fine.\", \"risk_level\": \"LOW\", \"issues\": [],}' '{\"summary\": 1}' \
    '{\"summary\": \"Fine.\", \"risk_level\": \"low\", \"issues\": [], \"merge_recommendation\": \"block\"}'; do
    for version in 1 2; do
      printf '{"request_id": "a", "schema": {"name": "code_review", "version": %s}, "context": {}, "output": "%s"}\n' \
        "$version" "$output"
    done
  done | "$java" -XX:ArchiveClassesAtExit="$classes.$$" -XX:+UseSerialGC -jar "$jar" \
    check --contracts "$root/schemas/contracts" - || true
  # Java ignores an empty archive, which marks that there is no use in trying again.
  touch "$classes.$$"
  mv -f "$classes.$$" "$classes"
}

if ! command -v "$java" >/dev/null; then
  echo "sluice: Java 17 or later is needed, and $java was not found" >&2
  exit 2
fi

# Java takes the encoding of arguments and file names from the locale.
case ${LC_ALL:-${LC_CTYPE:-${LANG:-}}} in
  *[Uu][Tt][Ff]-8 | *[Uu][Tt][Ff]8) ;;
  *) export LC_ALL=C.UTF-8 ;;
esac

if [[ ! $classes -nt $jar ]] && mkdir -p "${classes%/*}" 2>/dev/null && [[ -w ${classes%/*} ]]; then
  archive_classes &>/dev/null
fi

# The JVM's own warnings go to stderr, since stdout carries results.
options=(-Dfile.encoding=UTF-8 -XX:SharedArchiveFile="$classes" -Xlog:disable '-Xlog:all=warning,cds*=off:stderr')
# With the default limits on inlining, the JIT compiler takes twice the processor time for code that is no faster.
options+=(-XX:FreqInlineSize=50 -XX:InlineSmallCode=600 -XX:MaxInlineLevel=6)
if [[ -t 1 ]]; then options+=(-Dsluice.terminal.out=true); fi
if [[ -t 2 ]]; then options+=(-Dsluice.terminal.err=true); fi
if ! [[ $(command -v sluice) -ef $0 ]]; then options+=(-Dsluice.launcher="$(printf %q "$0")"); fi
case ${1:-} in
  # A restart loses nothing, whereas a process without some of its threads would only seem to work.
  dev | run) options+=(-XX:+ExitOnOutOfMemoryError) ;;
  *)
    # A short command wants throughput more than short pauses, unless its user chose a collector.
    if [[ "${JAVA_OPTS:-} ${JAVA_TOOL_OPTIONS:-} ${JDK_JAVA_OPTIONS:-}" != *Use*GC* ]]; then
      options+=(-XX:+UseSerialGC)
    fi
    ;;
esac
read -rd '' -a user_options <<<"${JAVA_OPTS:-}" || true
exec "$java" "${options[@]}" ${user_options[@]+"${user_options[@]}"} -jar "$jar" "$@"
