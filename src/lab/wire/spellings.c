// Tutorials call a vertex's position aPos, inPosition, v_position and more. All of them work.
#include "lab/wire/internal.h"

#include <ctype.h>
#include <string.h>

static const char *const prefixes[] = {"",    "a",     "in",        "i",      "v",      "f",
                                       "vs",  "attr",  "attrib",    "vert",   "vertex", "frag",
                                       "out", "world", "fragworld", "vworld", "inworld"};

static const struct {
    const char *word;
    media_attribute attribute;
} words[] = {
    {"position", MEDIA_POSITION}, {"pos", MEDIA_POSITION},  {"world", MEDIA_POSITION},
    {"vertex", MEDIA_POSITION},   {"normal", MEDIA_NORMAL}, {"norm", MEDIA_NORMAL},
    {"nor", MEDIA_NORMAL},        {"nrm", MEDIA_NORMAL},    {"uv", MEDIA_UV},
    {"texcoord", MEDIA_UV},       {"texcoords", MEDIA_UV},  {"texturecoord", MEDIA_UV},
    {"texturecoords", MEDIA_UV},  {"tex", MEDIA_UV},        {"st", MEDIA_UV},
    {"color", MEDIA_COLOR},       {"colour", MEDIA_COLOR},  {"col", MEDIA_COLOR},
    {"tangent", MEDIA_TANGENT},   {"tan", MEDIA_TANGENT},   {"emissiveuv", MEDIA_EMISSIVE_UV},
};

media_attribute lab_attribute_of_name(const char *name) {
    char plain[64] = ""; // in lower case, without underscores or a final 0
    size_t length = 0;
    for (; *name && length + 1 < sizeof plain; name++)
        if (*name != '_' && !(*name == '0' && !name[1]))
            plain[length++] = (char)tolower((unsigned char)*name);
    for (size_t p = 0; p < LS_COUNT(prefixes); p++) {
        size_t skip = strlen(prefixes[p]);
        for (size_t w = 0; strncmp(plain, prefixes[p], skip) == 0 && w < LS_COUNT(words); w++)
            if (strcmp(plain + skip, words[w].word) == 0)
                return words[w].attribute;
    }
    return MEDIA_ATTRIBUTE_COUNT;
}

media_attribute lab_attribute_of_varying(const ls_varying *varying) {
    media_attribute meaning = lab_attribute_of_name(varying->name);
    return meaning == MEDIA_ATTRIBUTE_COUNT && varying->semantic
               ? lab_attribute_of_name(varying->semantic)
               : meaning;
}
