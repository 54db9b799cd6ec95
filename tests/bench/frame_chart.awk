# Draws time against file size on logarithmic scales: as text, and in the file that `svg` names.
# A line of input is SERIES,BYTES,MILLISECONDS, with each series in order of size.

function log10(value) {
    return log(value) / log(10)
}

function size_text(bytes) {
    return bytes < 1e9 ? sprintf("%.0f MB", bytes / 1e6) : sprintf("%.1f GB", bytes / 1e9)
}

function time_text(power) {
    return power < 3 ? 10 ^ power " ms" : 10 ^ (power - 3) " s"
}

function print_text(    s, i, power, bar, scale) {
    for (power = 0; power <= decades; power++)
        scale = scale sprintf("%-" COLUMNS_A_DECADE "s", "|" time_text(power))
    sub(/ +$/, "", scale)
    printf "  %-28s%s\n", "", scale
    for (s = 1; s <= series; s++)
        for (i = 1; i <= count[s]; i++) {
            for (bar = "#"; length(bar) < log10(ms[s, i]) * COLUMNS_A_DECADE + 0.5;)
                bar = bar "#"
            printf "  %-19s %7s %s %.1f\n", i == 1 ? name[s] : "", size_text(size[s, i]), bar, ms[s, i]
        }
}

function x_of(bytes) {
    return LEFT + 30 + (RIGHT - LEFT - 60) * log(bytes / size[1, 1]) / log(size[1, count[1]] / size[1, 1])
}

function y_of(power) {
    return BOTTOM - (BOTTOM - TOP) * (power > 0 ? power : 0) / decades
}

function label(x, y, anchor, color, text) {
    printf "<text x='%.1f' y='%.1f' text-anchor='%s' fill='%s'>%s</text>\n", x, y, anchor, color, text >svg
}

function draw_axes(    power, i) {
    label(LEFT, 24, "start", "#222", "Time to the first frame, against the size of the file")
    for (power = 0; power <= decades; power++) {
        printf "<path d='M%d %.1fH%d' stroke='#ddd'/>\n", LEFT, y_of(power), RIGHT >svg
        label(LEFT - 8, y_of(power) + 4, "end", "#555", time_text(power))
    }
    for (i = 1; i <= count[1]; i++)
        label(x_of(size[1, i]), BOTTOM + 20, "middle", "#555", size_text(size[1, i]))
}

function draw_series(s, color,    i, x, y, points) {
    for (i = 1; i <= count[s]; i++) {
        x = x_of(size[s, i])
        y = y_of(log10(ms[s, i]))
        points = points sprintf(" %.1f,%.1f", x, y)
        printf "<circle cx='%.1f' cy='%.1f' r='3' fill='%s'/>\n", x, y, color >svg
    }
    printf "<polyline points='%s' fill='none' stroke='%s' stroke-width='2'/>\n", points, color >svg
    label(RIGHT + 12, TOP + 20 * s - 10, "start", color, (name[s] == "Jumpshot" ? "" : "tviewer, ") name[s])
}

BEGIN {
    FS = ","
    COLUMNS_A_DECADE = 10
    LEFT = 64; RIGHT = 450; TOP = 44; BOTTOM = 284
    colors = split("#222222,#0072b2,#d55e00,#009e73,#cc79a7,#b8860b", color_of)
}

{
    if (!($1 in index_of))
        name[index_of[$1] = ++series] = $1
    s = index_of[$1]
    size[s, ++count[s]] = $2
    ms[s, count[s]] = $3
    while (decades < 1 || 10 ^ decades < $3)
        decades++
}

END {
    print_text()
    print "<svg xmlns='http://www.w3.org/2000/svg' width='660' height='320' font-family='sans-serif' font-size='13'>" >svg
    print "<rect width='660' height='320' fill='white'/>" >svg
    draw_axes()
    for (s = 1; s <= series; s++)
        draw_series(s, color_of[(s - 1) % colors + 1])
    print "</svg>" >svg
}
