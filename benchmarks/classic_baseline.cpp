// The textbook method that `craps stats` is measured against: rand() % 6, one game at a time.
#include <cstdio>
#include <cstdlib>

const int MAX_ROLLS = 20;

int roll_dice() {
    int first = 1 + rand() % 6;
    int second = 1 + rand() % 6;
    return first + second;
}

bool play_game(int &rolls) {
    rolls = 1;
    int point = roll_dice();
    if (point == 7 || point == 11) return true;
    if (point == 2 || point == 3 || point == 12) return false;
    while (true) {
        int sum = roll_dice();
        rolls++;
        if (sum == 7) return false;
        if (sum == point) return true;
    }
}

int main(int argc, char **argv) {
    long long games = argc > 1 ? atoll(argv[1]) : 1000;
    long long won[MAX_ROLLS + 2] = {}, lost[MAX_ROLLS + 2] = {};
    srand(1);
    for (long long game = 0; game < games; game++) {
        int rolls;
        long long *counts = play_game(rolls) ? won : lost;
        counts[rolls > MAX_ROLLS ? MAX_ROLLS + 1 : rolls]++;
    }
    for (int rolls = 1; rolls <= MAX_ROLLS + 1; rolls++)
        printf("%d %lld %lld\n", rolls, won[rolls], lost[rolls]);
}
