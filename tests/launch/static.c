/* For a static link. */
int main(void)
{
    return 7;
}
