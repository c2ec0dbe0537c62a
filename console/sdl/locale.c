#include "sdl/locale.h"

#include <SDL.h>
#include <stdbool.h>

static const char *variable(const char *name) {
    const char *value = SDL_getenv(name);
    return value && *value ? value : NULL;
}

/* In gettext's order, which SDL does not follow. Returns false if no variable is set. */
static bool list_from_environment(char codes[LOCALE_LIST_SIZE]) {
    const char *wanted = variable("LANGUAGE"), *locale = variable("LC_ALL");
    locale = locale ? locale : variable("LC_MESSAGES");
    locale = locale ? locale : variable("LANG");
    /* These two ask for no translation at all. */
    if (locale && (SDL_strcmp(locale, "C") == 0 || SDL_strcmp(locale, "POSIX") == 0))
        return true;
    SDL_snprintf(codes, LOCALE_LIST_SIZE, "%s,%s", wanted ? wanted : "", locale ? locale : "");
    for (char *colon = codes; (colon = SDL_strchr(colon, ':'));)
        *colon = ',';
    return wanted || locale;
}

void locale_list(char codes[LOCALE_LIST_SIZE]) {
    codes[0] = '\0';
    if (list_from_environment(codes))
        return;
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        size_t size = SDL_strlen(codes);
        SDL_snprintf(codes + size, LOCALE_LIST_SIZE - size, "%s%s%s,", locale->language,
                     locale->country ? "-" : "", locale->country ? locale->country : "");
    }
    SDL_free(locales);
}
