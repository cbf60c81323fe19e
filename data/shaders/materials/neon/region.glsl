// A region's solid, revealed cell by cell as its flood spreads. `picture` is `City::cells`.
// v_first: the flood's moment, the edges' glow, the solid's height, and a number of its own.
uniform vec3 accent;
uniform vec3 window_light;

// Flat, so that a side is measured along one axis all over.
flat VARYING vec3 v_own_normal;

#ifdef VERTEX

void shape() { v_own_normal = a_normal; }

#else

vec4 cell_here() { return textureLod(picture, v_local.xz / 1000.0, 0.0); }

float age() { return v_first.x - texelFetch(picture, ivec2(v_local.xz), 0).r; }

bool is_cut() { return v_first.x < 1.02 && (v_normal.y < 0.5 || age() < 0.0 || texelFetch(picture, ivec2(v_local.xz), 0).a > 0.25); }

// How much of this pixel is a pane (x), how brightly that pane is lit (y), and how much brighter the
// wall is for its sills and their shadows (z). Each solid has windows of its own kind.
vec3 facade(vec3 normal, float below_top, float blur) {
    vec4 kind = random_at(vec2(v_first.w, 3.0));
    vec2 bay = vec2(mix(0.3, 0.5, kind.r), mix(0.46, 0.6, kind.g));
    vec2 pane = bay * (kind.b < 0.2 ? vec2(0.47, 0.2) : kind.b < 0.4 ? vec2(0.17, 0.42) : vec2(0.24, 0.28));
    float rounding = min(pane.x, pane.y) * (kind.a < 0.4 ? 1.0 : 0.15);

    float along = (abs(normal.x) > abs(normal.z) ? v_local.z : v_local.x) * 0.05;
    vec2 place = vec2(along, below_top - 0.14) / bay, within = (fract(place) - 0.5) * bay;
    // Only the top corners are rounded, into an arch.
    rounding *= step(within.y, 0.0);
    vec2 beyond = abs(within) - pane + rounding;
    float cover = fall(-blur, blur, length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - rounding);
    float luck = random_at(place + floor(v_first.w) * vec2(7.0, 13.0)).r;
    float busy = value_noise(floor(place) * vec2(0.25, 0.9) + v_first.w);
    float recess = smoothstep(-1.0, 0.2, within.y / pane.y);

    float under = within.y - pane.y, thin = 0.03 / (0.03 + blur);
    float sill = 0.45 * fall(0.0, blur, abs(under - 0.018) - 0.014) - 0.4 * fall(0.0, 0.02 + blur, abs(under - 0.05) - 0.005);
    float cornice = -0.45 * fall(0.0, 0.05 + blur, abs(below_top - 0.11));
    return vec3(cover * step(0.0, place.y), smoothstep(1.0, 1.35, luck + busy * 0.8) * (0.45 + 0.55 * recess), sill * thin + cornice);
}

Surface surface() {
    vec3 normal = facing_normal();
    float lid = step(0.5, abs(v_own_normal.y)), height = v_first.z;
    float blur = pixel_size(v_position);

    // The distance to the lid's edge in metres: from the wall on the lid, from the top on a side.
    float from_edge = mix((1.0 - v_local.y) * height, (cell_here().b * 16.0 - 0.5) * 0.05, lid);
    float edge = fall(0.035, 0.06 + 1.2 * blur, from_edge) * 0.1 / (0.1 + blur);
    float inlay = lid * fall(0.012, 0.03 + blur, abs(from_edge - 0.3)) * 0.03 / (0.03 + blur);
    vec3 window = lid > 0.0 ? vec3(0.0) : facade(v_own_normal, from_edge, 0.6 * blur);

    vec3 grain = v_local * vec3(0.05, height, 0.05);
    vec3 albedo = v_colour.rgb * (0.82 + 0.3 * (LEAN ? 0.5 : fractal(grain * 0.9))) * (1.0 - 0.4 * inlay - 0.75 * window.x) * (1.0 + window.z);
    albedo *= mix(0.62 + 0.3 * v_local.y, 0.86 + 0.14 * smoothstep(0.0, 0.75, from_edge), lid);
    vec3 colour = albedo * v_colour.a * (1.25 - 1.1 * luminance(albedo));
    colour += (v_colour.rgb * 0.5 + accent * v_first.y) * edge + accent * v_first.y * inlay;

    // Roofs are laid in panels, and some have rows of skylights.
    vec2 panel = v_local.xz / 12.0, across = abs(fract(panel) - 0.5) * 0.6;
    float roof = lid * smoothstep(0.4, 0.45, from_edge) * step(0.1, height);
    float panels = 1.0 + roof * (0.14 * (random_at(panel).r - 0.5) - 0.3 * smoothstep(0.28 - blur, 0.3, max(across.x, across.y)) * 0.03 / (0.03 + blur));
    float skylight = roof * step(0.66, value_noise(floor(panel) * vec2(0.3, 0.8) + 3.0 * v_first.w));
    skylight *= fall(-blur, blur, max(across.x - 0.17, across.y - 0.07)) * step(0.5, fract(v_first.w * 0.618));
    panels *= 1.0 - 0.6 * skylight;
    colour *= panels;
    window.xy += skylight * vec2(1.0, 0.6 * random_at(panel + 9.0).g);

    // The lights are on in whatever has any life in it.
    float alive = saturate(v_colour.a * 34.0) * smoothstep(0.02, 0.1, brightest(v_colour.rgb));
    colour += sky_gradient(reflect(normalize(v_position - eye), normal)) * window.x * 0.6;
    colour += window_light * window.x * window.y * 2.1 * alive;

    if (v_first.x < 1.6) {
        float since = max(age(), 0.0) * lid + 1.0 - lid, sparkle = random_at(v_local.xz / 2.0).r;
        // Ripples follow the front, and each cell glitters as it is reached.
        float ripples = square(0.5 + 0.5 * cos(since * 42.0)) * exp(-since * 3.0);
        colour += v_colour.rgb * (exp(-since * 4.0) * (0.5 + 0.5 * sparkle) + 0.9 * ripples);
        colour = mix(colour, accent * (2.2 + 2.0 * sparkle), exp(-since * 24.0));
    }
    Surface it = lit_surface(albedo * 0.85 * panels, normal, 0.5);
    it.dust = 0.06;
    it.emission = colour;
    return it;
}

#endif
