// What the frozen lake's materials share. It builds on `lots`.
// The hour's mood is how dark the build is, how dark the street is, and how thickly it snows.

const vec3 SNOW_WHITE = vec3(0.66, 0.72, 0.78), CANDLE = vec3(1.0, 0.5, 0.09), AURORA_GREEN = vec3(0.06, 1.0, 0.42);

float darkness() { return mix(mood.x, mood.y, evening); }
float snowfall() { return mood.z; }
float aurora_strength() { return smoothstep(0.3, 0.9, darkness()) * fall(0.5, 0.9, snowfall()); }

// The light stays bright for the house and the gloves. Night falls on the scenery's colours instead.
vec3 nightfall() { return mix(vec3(1.0), vec3(0.41, 0.55, 0.73), darkness()); }

// Slow bands of the aurora's green pass over it.
vec3 snow_colour(vec2 place) {
    float band = 0.5 + 0.5 * sin(0.05 * place.y + 1.5 * sin(0.021 * place.x + 0.1 * time) + 2.0);
    return SNOW_WHITE * nightfall() * (1.0 + vec3(-0.22, 0.15, -0.1) * band * band * aurora_strength());
}

// The light of the snow lanterns, which are too many to be lamps. See "lantern" in layout.json.
float candlelight(vec3 position) {
    vec2 lot = on_lot(position.xz);
    vec2 gate = vec2(abs(lot.x) - 1.9, lot.y - 12.2), side = vec2(abs(lot.x) - 13.0, lot.y - 6.0);
    vec2 back = vec2(abs(lot.x) - 5.0, lot.y + 13.2);
    float apart = min(dot(gate, gate), min(dot(side, side), dot(back, back))) + square(position.y - 0.2);
    return lamps_lit * (0.4 + 0.6 * darkness()) * 1.3 / square(1.0 + 0.5 * apart);
}
