#!/bin/sh
# Runs a compiler's command line with clang, libFuzzer and the sanitizers in that compiler's place.
shift
exec clang++ -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all -gline-tables-only "$@"
