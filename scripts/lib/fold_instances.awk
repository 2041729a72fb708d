# Adds up the instances of each template and inline function in an lcov tracefile, so that a line
# or a branch counts once. lcov 2 would keep apart those with different numbers of branches.
BEGIN { FS = "[:,]" }
$1 == "SF" {
    file = $0
    if (!(file in records)) { files[++file_count] = file; records[file] = 0 }
}
$1 == "DA" { add("DA:" $2, $3) }
$1 == "BRDA" { add("BRDA:" $2 ",0," $4, $5) }

function add(place, count) {
    if (!((file, place) in sum)) places[file, ++records[file]] = place
    sum[file, place] += count
}

END {
    for (f = 1; f <= file_count; f++) {
        file = files[f]
        print file
        for (r = 1; r <= records[file]; r++)
            printf "%s,%.0f\n", places[file, r], sum[file, places[file, r]]
        print "end_of_record"
    }
}
