#include "host/locale.h"

#include <SDL.h>

void locale_list(char codes[LOCALE_LIST_SIZE]) {
    codes[0] = '\0';
    SDL_Locale *locales = SDL_GetPreferredLocales();
    for (const SDL_Locale *locale = locales; locale && locale->language; locale++) {
        size_t size = SDL_strlen(codes);
        SDL_snprintf(codes + size, LOCALE_LIST_SIZE - size, "%s%s%s,", locale->language,
                     locale->country ? "-" : "", locale->country ? locale->country : "");
    }
    SDL_free(locales);
}
